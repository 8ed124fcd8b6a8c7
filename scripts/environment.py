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
    """Install what the lock file names, unless that has been done since it or Python last changed."""
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must be told so
        sys.exit(f"Runetable needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    stamp = VENV / f"{lock}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == _fingerprint(lock):
        return
    print("Setting up .venv. This happens once.", file=sys.stderr)
    try:
        _install(lock)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not set up {VENV}: {error}")
    stamp.write_text(_fingerprint(lock))


def _fingerprint(lock: str) -> str:
    """Hash all that an installation depends on, which includes where the clone is, and which Python."""
    sources = b"".join((ROOT / name).read_bytes() for name in (lock, "pyproject.toml", "NOTICE.md"))
    python = bytes(PYTHON.resolve()) + bytes(sys.version_info[:2])
    return hashlib.sha256(sources + bytes(ROOT) + python).hexdigest()


def _venv_works() -> bool:
    """Ask the environment's Python for pip, which it no longer finds once it is upgraded or removed."""
    try:
        return subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode == 0
    except OSError:
        return False


def _install(lock: str) -> None:
    if not _venv_works():
        # Without `clear`, the links to the old Python would stay.
        venv.create(VENV, clear=True, with_pip=True, symlinks=not ON_WINDOWS)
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
