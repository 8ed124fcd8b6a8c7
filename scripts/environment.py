"""Keeps `.venv` in step with the lock files, using nothing but the standard library."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ON_WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if ON_WINDOWS else "bin")
PYTHON = BIN / ("python.exe" if ON_WINDOWS else "python")


def prepare(lock: str) -> None:
    """Install what the lock file names, unless that has been done since it last changed."""
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must be told so
        sys.exit(f"Runetable needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    fingerprint = _fingerprint(lock)
    stamp = VENV / f"{lock}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print("Setting up .venv. This happens once.", file=sys.stderr)
    try:
        _install(lock)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not set up {VENV}: {error}")
    stamp.write_text(fingerprint)


def _fingerprint(lock: str) -> str:
    """Hash all that an installation depends on, which includes where the clone is."""
    sources = b"".join((ROOT / name).read_bytes() for name in (lock, "pyproject.toml", "NOTICE.md"))
    return hashlib.sha256(sources + bytes(ROOT)).hexdigest()


def _install(lock: str) -> None:
    venv.create(VENV, with_pip=True, symlinks=not ON_WINDOWS)
    _run_module("pip", "install", "--quiet", "-r", lock)
    _run_module("pip", "install", "--quiet", "--no-deps", "-e", ".")
    # pip compiles the libraries, but leaves a clone's own code to slow down its first start.
    _run_module("compileall", "-q", "tui", "saves", "content", "engine")


def _run_module(*command: str) -> None:
    # Standard input and output belong to the command that the user asked for.
    subprocess.run(
        [PYTHON, "-m", *command], cwd=ROOT, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr
    )


def hand_over(name: str, *arguments: str) -> None:
    """Become one of the environment's programs where the system allows it, so that signals reach it."""
    program = str(BIN / name)
    if ON_WINDOWS:
        sys.exit(subprocess.call([program, *arguments]))
    os.execv(program, [program, *arguments])
