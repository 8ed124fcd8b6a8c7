"""`scripts/environment.py` keeps a working `.venv`, and remakes one that an upgrade of Python broke."""

import os
import runpy
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The Pythons here are shell scripts.")


def link_to_python(link, target, exit_code):
    """Make `link` lead to a Python that answers everything with one exit code."""
    target.write_text(f"#!/bin/sh\nexit {exit_code}\n")
    target.chmod(0o755)
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(target)


@pytest.mark.parametrize("upgrade", ["none", "removed", "replaced"])
def test_the_environment_follows_python(tmp_path, monkeypatch, upgrade):
    (tmp_path / "scripts").mkdir()
    for name in ("scripts/environment.py", "requirements.lock", "pyproject.toml", "NOTICE.md"):
        shutil.copy(ROOT / name, tmp_path / name)
    python = tmp_path / ".venv/bin/python"
    made = []

    def create(folder, clear=False, **options):
        made.append(clear)
        link_to_python(python, tmp_path / f"python-{len(made)}", 0)

    monkeypatch.setattr("venv.create", create)
    prepare = runpy.run_path(str(tmp_path / "scripts/environment.py"))["prepare"]
    prepare("requirements.lock")
    if upgrade == "removed":
        (tmp_path / "python-1").unlink()
    elif upgrade == "replaced":
        link_to_python(python, tmp_path / "python-without-pip", 1)
    else:
        (tmp_path / "requirements.lock").write_text("")
    prepare("requirements.lock")
    assert made == ([True] if upgrade == "none" else [True, True])
