"""Cuts a terminal's text into keys, escape sequences and pastes."""

import re

from textual import events
from textual.constants import ESCAPE_DELAY
from textual.message import Message

from engine.patterns import lazy_pattern
from tui.sequences import SequenceDecoder, character_key

_ESCAPE = "\x1b"
_CTRL_C = "\x03"
_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_LONGEST_SEQUENCE = 32
"""No terminal sends a longer one for a key or the mouse, so it is dropped unread."""

_SEQUENCE = lazy_pattern(
    r"""\x1b(?: \[M...                  # a mouse report of the oldest kind
              | \[\[[A-E]               # a function key on the Linux console
              | \[\d+\$                 # a shifted key in rxvt
              | \[[0-?]*[ -/]*[@-~]     # any other control sequence
              | O[0-?]*[@-~]            # an arrow, function or keypad key
              | [\[O][ -?]*             # the start of one that was broken off
              | [^\x03\x1b]             # a key with Alt
    )""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = lazy_pattern(r"\x1b(?:\[M.{0,2}|\[\[|\[(?!\d+\$)[0-?]*[ -/]*|O[0-?]*)?", re.DOTALL)

# `[` and `O` are keys too, so what follows an Escape is taken for its tail only in the commonest forms.
_LATE_TAIL = lazy_pattern(r"\[[\d;<]*[A-DFHIMOP-SZm~]|O[A-DFHP-S]")
_UNFINISHED_LATE_TAIL = lazy_pattern(r"(?:\[[\d;<]*|O)?")

_UNPASTEABLE = lazy_pattern(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")

_SLOW_ESCAPE_DELAY = 0.3
"""Seconds for which the tail of a sequence may lag behind its Escape on a slow link."""
_LONGEST_GAP = 2.0
"""Seconds after which the rest of a sequence is given up for lost."""


class KeyReader:
    """Turns a terminal's text into events, however the link has cut it up.

    Textual's own reader types out whatever it does not recognise in time, so that half an arrow key acts as
    `[`. This one waits for whole sequences, and drops those that it does not know.
    """

    def __init__(self, escape_delay: float = ESCAPE_DELAY) -> None:
        self._decoder = SequenceDecoder()
        self._escape_delay = escape_delay
        self._unread = ""
        self._pasted: list[str] | None = None
        """The pieces of a paste that has begun and not yet ended."""
        self._just_escaped = False

    @property
    def patience(self) -> float | None:
        """How many seconds to wait for more text before calling `give_up`. None is for ever."""
        if self._pasted is not None:
            return None
        if self._just_escaped:
            return _SLOW_ESCAPE_DELAY
        if self._unread == _ESCAPE:
            return self._escape_delay
        return _LONGEST_GAP if self._unread else None

    def feed(self, text: str) -> list[Message]:
        if self._pasted is not None and text == _CTRL_C:
            # The end of the paste was lost, and the user wants out.
            self._pasted = None
            self._unread = ""
        if self._unread == _ESCAPE and self._pasted is None and not text.startswith(("[", "O")):
            # Alt sends its Escape together with the key, so this one was pressed by itself.
            self._unread = ""
            return [events.Key("escape", _ESCAPE), *self.feed(text)]
        self._unread += text
        if self._just_escaped:
            if _UNFINISHED_LATE_TAIL.fullmatch(self._unread):
                return []
            self._just_escaped = False
            if _LATE_TAIL.match(self._unread):
                # That was no Escape key. The link is slow, so from now on an Escape waits longer.
                self._escape_delay = max(self._escape_delay, _SLOW_ESCAPE_DELAY)
                self._unread = _ESCAPE + self._unread
        return self._read_all()

    def give_up(self) -> list[Message]:
        """Settle what was waiting for more text, now that none has come."""
        if self._just_escaped:
            self._just_escaped = False
            return self._read_all()
        self._just_escaped = self._unread == _ESCAPE
        self._unread = ""
        return [events.Key("escape", _ESCAPE)] if self._just_escaped else []

    def _read_all(self) -> list[Message]:
        messages: list[Message] = []
        while self._unread:
            read = self._read_next() if self._pasted is None else self._read_paste(self._pasted)
            if read is None:
                break
            messages += read
        return messages

    def _read_next(self) -> list[Message] | None:
        """Read one key or sequence. None means that the rest of it is still to come."""
        if not self._unread.startswith(_ESCAPE):
            return [character_key(self._take(1))]
        if _UNFINISHED.fullmatch(self._unread):
            return None
        found = _SEQUENCE.match(self._unread)
        if not found:
            return [events.Key("escape", self._take(1))]
        sequence = self._take(found.end())
        if sequence == _PASTE_START:
            self._pasted = []
            return []
        return self._decoder.decode(sequence) if len(sequence) <= _LONGEST_SEQUENCE else []

    def _read_paste(self, pieces: list[str]) -> list[Message] | None:
        end = self._unread.find(_PASTE_END)
        if end < 0:
            # The last few characters may be the start of the end.
            pieces.append(self._take(max(0, len(self._unread) - len(_PASTE_END))))
            return None
        pieces.append(self._take(end))
        self._take(len(_PASTE_END))
        self._pasted = None
        return [events.Paste(_UNPASTEABLE.sub(" ", "".join(pieces)))]

    def _take(self, length: int) -> str:
        taken = self._unread[:length]
        self._unread = self._unread[length:]
        return taken
