"""Keeps `.venv` in step with the lock files, using nothing but the standard library."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")


def prepare(lock: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must be told so
        sys.exit(f"Runetable needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    sources = b"".join((ROOT / name).read_bytes() for name in (lock, "pyproject.toml", "NOTICE.md"))
    wanted = hashlib.sha256(sources + bytes(ROOT)).hexdigest()
    stamp = VENV / f"{lock}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This happens once.", file=sys.stderr)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        for what in (["-r", lock], ["--no-deps", "-e", "."]):
            install = [PYTHON, "-m", "pip", "install", "--quiet", *what]
            subprocess.run(install, cwd=ROOT, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        # pip compiles the libraries, but leaves a clone's own code to slow down its first start.
        packages = ("tui", "saves", "content", "engine")
        subprocess.run([PYTHON, "-m", "compileall", "-q", *packages], cwd=ROOT, check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not set up {VENV}: {error}")
    stamp.write_text(wanted)


def hand_over(*command: str) -> None:
    """Become the command where the system allows it, so that signals reach it."""
    program = str(BIN / command[0])
    if os.name == "nt":
        sys.exit(subprocess.call([program, *command[1:]]))
    os.execv(program, [program, *command[1:]])
