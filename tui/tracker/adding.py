"""The prompt that adds heroes or monsters, who seldom come alone."""

from tui.dialogs.prompt import Prompt, Suggest
from tui.screens.table import TablePage
from tui.widgets.keybar import key


class _AddingPrompt(Prompt):
    BINDINGS = [key("enter", "run", "OK"), key("ctrl+n", "run_and_go_on", "OK, and add another", shown="^n")]
    wants_another = False

    def action_run_and_go_on(self) -> None:
        self.wants_another = True
        self.action_run()
        # A refusal leaves the prompt open, and Enter may yet be what closes it.
        self.wants_another = not self.fault


def ask_whom_to_add(page: TablePage, heading: str, hint: str, suggest: Suggest, rows: int = 5) -> None:
    """Open the prompt and send its command, for as long as the GM asks to add another."""
    prompt = _AddingPrompt(page.session, heading, hint, suggest, rows)

    def ask_again(page_now: TablePage) -> None:
        ask_whom_to_add(page_now, heading, hint, suggest, rows)

    def add(line: str) -> None:
        page.send(line)
        if not prompt.wants_another:
            return
        if page.is_active:
            ask_again(page)
        else:
            # The newcomer's real dice are being asked for.
            page.after_dialogs = ask_again

    page.ask(prompt, add)
