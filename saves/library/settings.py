"""The app's preferences, which belong to the user and not to a table."""

import msgspec
import tomli
import tomli_w

from saves.store.disk import home, replace_file, reporting


class Settings(msgspec.Struct, frozen=True):
    theme: str = "runetable-dark"
    motion: bool = True
    pictures: bool = True
    real_dice: bool = False
    public_address: str = ""
    """The name by which distant guests reach this machine, to go in their invitations."""
    share_bind: str = "0.0.0.0"
    """The address to listen on while a table is shared. This one stands for every network."""
    share_port: int = 8765
    share_ssh_port: int = 2222
    commands: tuple[str, ...] = ()
    """The command bar's history, oldest first."""


def load() -> Settings:
    """Read the settings. A missing or spoilt file keeps nobody from their tables."""
    try:
        text = (home() / "settings.toml").read_text("utf-8-sig")
        return msgspec.convert(tomli.loads(text), Settings)
    except FileNotFoundError:
        return Settings()
    except (OSError, ValueError, RecursionError, msgspec.ValidationError):
        # The file may have kept sharing to this machine, and a slip in it must not open every network.
        return Settings(share_bind="127.0.0.1")


def store(settings: Settings) -> None:
    with reporting("Could not remember that setting"):
        home().mkdir(parents=True, exist_ok=True)
        text = tomli_w.dumps({"format": 1, **msgspec.to_builtins(settings)})
        replace_file(home() / "settings.toml", text.encode())
