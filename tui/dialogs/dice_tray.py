"""Type some dice, see their odds, and roll them."""

import asyncio
import re
from fractions import Fraction
from textwrap import wrap

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.dice import histogram, wording
from engine.dice.expression import can_explode, parse
from engine.dice.odds import spread_of
from engine.dice.spread import NoOdds
from engine.dice.syntax.pasted import take_apart
from engine.refusal import Refusal
from engine.words import percent, plain_minus
from tui.art.letters import Font
from tui.art.look import Look, look_of
from tui.art.parts import ACT_HERE, LABEL, SUM, heading, whole_percent
from tui.dialogs.dialog import Dialog
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import KEY, Part, cell, lines, text

_WIDTH = 74
_EXAMPLES = {
    "d20": "one die, with any number of sides; d% is d100",
    "2d6+1": "sums, with + - * / and brackets; division rounds down",
    "4d6kh3": "keep the highest three; kl keeps the lowest, dl and dh drop",
    "d6!": "explodes: the top face rolls again and adds; also d6!>4",
    "2d6ro<3": "reroll once; r rerolls for as long as it applies",
    "3d6min2": "a floor on each die; max is a cap",
    "5d10>=8": "count the dice that show 8 or more",
    "{d8,d6}kh1": "keep the best of unlike rolls",
    "4dF": "Fate dice; also (1d4)d6, ceil(d6/2) and 3d6x10",
    "d6 [fire]": "labels, # comments, /r and [[ ]] may be pasted in",
}
_GUIDE = lines(
    [
        heading("WHAT YOU CAN TYPE", _WIDTH),
        *(text(cell((dice, KEY), 12), (meaning, LABEL)) for dice, meaning in _EXAMPLES.items()),
    ]
)


class DiceTray(Dialog[str]):
    """Its result is the dice to roll."""

    AUTO_FOCUS = "#dice"
    BINDINGS = [
        key("enter", "roll", "roll"),
        key("down", "app.focus_next", "field", shown="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, last: str) -> None:
        super().__init__("Dice and odds")
        self._dice = Line(last, "such as 2d6+1", id="dice")
        self._target = Line("", "optional")
        self._odds = Content()

    def body(self) -> ComposeResult:
        yield _labelled("Dice", self._dice)
        yield _labelled("Chance of at least", self._target)
        yield Painted(lambda width: self._odds, id="odds")

    def on_mount(self) -> None:
        self._work_out_odds()

    def on_input_changed(self) -> None:
        self._work_out_odds()

    def on_input_submitted(self) -> None:
        self.action_roll()

    @work(exclusive=True, group="odds")
    async def _work_out_odds(self) -> None:
        dice = self._dice.value
        try:
            at_least = _total_wanted(self._target.value)
            # In a thread, since the largest pools take most of a second.
            self._odds = await asyncio.to_thread(_paint_odds, dice, at_least, look_of(self), self.tall)
        except NoOdds as refusal:
            self._odds = lines([*_reading(dice), "", (str(refusal), "$warning")])
        except Refusal as refusal:
            fault = f"{refusal}\n" if dice.strip() else ""
            self._odds = text((fault, "$warning"), "\n", _GUIDE)
        self.repaint()

    def action_roll(self) -> None:
        try:
            parse(self._dice.value)
        except Refusal as refusal:
            self._odds = text((f"✗ {refusal}\n\n", "$error"), _GUIDE)
            self.repaint()
        else:
            self.close(self._dice.value.strip())


def _reading(dice: str) -> list[Part]:
    """Say in words how some dice are read. Everyday ones leave the room to their chart."""
    expression = parse(dice)
    words = []
    if wording.reading_of(dice) or can_explode(expression):
        words = wrap(f"Read as {wording.in_words(expression)}.", _WIDTH, max_lines=4, placeholder=" …")
    hint = wrap(wording.hint_for(dice), _WIDTH)
    return [*((line, LABEL) for line in words), *((line, "$warning") for line in hint)]


def _paint_odds(dice: str, at_least: int | None, look: Look, tall: bool) -> Content:
    spread = spread_of(parse(dice))
    summary = histogram.summary(spread)
    rows: list[Part] = []
    reading = _reading(dice)
    dice = " ".join(take_apart(dice).dice.split())
    if at_least is None:
        chance = None
        large = dice
        title = heading((f"{dice}: {summary}", "bold"), _WIDTH)
    else:
        chance = spread.at_least(at_least)
        large = whole_percent(chance)
        wanted = f"At least {at_least}: {histogram.exact_percent(chance)}"
        title = heading((wanted, f"bold {ACT_HERE}"), _WIDTH, summary)
    if tall and look.pixels:
        rows += [*look.large_words(large, _WIDTH, "accent", Font.SMALL), ""]
    bars = histogram.bars(spread, (20 if tall else 16) - len(reading))
    return lines([*reading, *rows, title, *_chart(bars, chance)])


def _chart(bars: list[histogram.Bar], chance_wanted: Fraction | None) -> list[Part]:
    """Draw a bar for each total. Those that reach the total wanted are ticked."""
    left = max(len("Total"), *(len(bar.totals) for bar in bars))
    header = f"{'Total':>{left}} {'Chance':>8} {'At least':>9}"
    room = _WIDTH - len(header) - len(" ✓ ")
    tallest = max(bar.chance for bar in bars)
    rows: list[Part] = [(header, LABEL)]
    for bar in bars:
        squares = "■" * round(bar.chance / tallest * room)
        if chance_wanted is None:
            drawn = (f"   {squares}", "$primary")
        elif bar.at_least <= chance_wanted:
            drawn = (f" ✓ {squares}", "$success")
        else:
            drawn = (f"   {squares}", SUM)
        totals = (f"{bar.totals:>{left}}", "bold")
        at_least = (f"{percent(bar.at_least, aligned=True):>10}", SUM)
        rows.append(text(totals, f"{percent(bar.chance, aligned=True):>9}", at_least, drawn))
    return rows


def _labelled(label: str, line: Line) -> Across:
    return Across(Painted(lambda width: text(label), classes="label"), line, classes="field")


def _total_wanted(typed: str) -> int | None:
    """The number that is typed, or None if there is no more than a sign so far."""
    typed = plain_minus(typed).strip()
    if not typed.strip("+-"):
        return None
    if not re.fullmatch(r"[+-]?[0-9]{1,15}", typed):
        raise Refusal("The total wanted must be a whole number.")
    return int(typed)
