"""A duel as text to copy or save: its tale, or every roll."""

from tui.dialogs.reader import PlainText
from tui.widgets.keybar import key


class ShareDialog(PlainText):
    BINDINGS = [key("t", "switch", "tale or rolls")]

    def __init__(self, heading: str, tale: str, transcript: str) -> None:
        super().__init__(heading, tale)
        self._other = transcript

    def action_switch(self) -> None:
        self.plain, self._other = self._other, self.plain
        self.passage.renew()
        self.passage.forget()
