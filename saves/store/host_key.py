"""The private key by which guests' SSH clients know this machine. All of its tables share the one key."""

from pathlib import Path

from saves.store.disk import home, replace_file, reporting


def file() -> Path:
    return home() / "ssh" / "host_key"


def load() -> bytes | None:
    """Read the key, if there is one. A copy from a backup is made private again."""
    with reporting("Could not read the SSH key"):
        try:
            key = file().read_bytes()
        except FileNotFoundError:
            return None
        file().chmod(0o600)
        return key


def store(key: bytes) -> None:
    with reporting("Could not save the SSH key"):
        # The folder keeps the draft private too.
        file().parent.mkdir(parents=True, exist_ok=True)
        file().parent.chmod(0o700)
        replace_file(file(), key)
        file().chmod(0o600)
