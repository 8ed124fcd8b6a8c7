"""The app's preferences, which belong to the user and not to a table."""

from collections.abc import Iterable
from difflib import get_close_matches

import msgspec
import tomli_w

from content.checking import field_name, parse_toml, printable
from engine.refusal import Malformed
from saves.store.disk import home, replace_file, reporting

_FILE = "settings.toml"
_ALIKE = 0.8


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


def _read() -> Settings:
    try:
        text = (home() / _FILE).read_text("utf-8-sig")
        values = {field_name(key): value for key, value in parse_toml(text, _FILE).items()}
        _refuse_misspelt(values)
        return msgspec.convert(values, Settings, strict=False)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, UnicodeError, msgspec.ValidationError) as error:
        raise Malformed(f"{_FILE} cannot be read: {error}.") from None


def _refuse_misspelt(keys: Iterable[str]) -> None:
    """Let other unknown keys pass, since a later release may have written them."""
    for key in keys:
        meant = get_close_matches(key, Settings.__struct_fields__, 1, _ALIKE)
        if meant and meant != [key]:
            raise Malformed(f"{_FILE} has {printable(key)}, which is no setting. Did you mean {meant[0]}?")


def load() -> Settings:
    """Read the settings. A missing or spoilt file keeps nobody from their tables."""
    try:
        return _read()
    except Malformed:
        # The file may have kept sharing to this machine, and a slip in it must not open every network.
        return Settings(share_bind="127.0.0.1")


def warning() -> str:
    """Say what is wrong with the file, if anything is."""
    try:
        _read()
    except Malformed as fault:
        return f"{fault} Until you mend or delete the file, the default settings apply."
    return ""


def store(settings: Settings) -> None:
    """Write the settings, unless that would replace what the user has typed into a spoilt file."""
    if fault := warning():
        raise Malformed(f"Could not remember that setting. {fault}")
    with reporting("Could not remember that setting"):
        home().mkdir(parents=True, exist_ok=True)
        text = tomli_w.dumps({"format": 1, **msgspec.to_builtins(settings)})
        replace_file(home() / _FILE, text.encode())
