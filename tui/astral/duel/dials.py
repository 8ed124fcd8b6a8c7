"""Paints a challenge: what has been announced, and the Stats that are being shared out."""

from textual.content import Content

from engine.astral.content import STATS, Stat
from engine.astral.duel.builds import preset_in_words
from engine.astral.events import stats_in_words
from engine.astral.state import Stats, Wizard
from tui.art.letters import Font, thin_numerals
from tui.art.look import Look
from tui.art.parts import ACT_HERE, IDLE, LABEL, SUM, bar, beside, key_cap, tile
from tui.astral.duel.allocator import Allocator
from tui.astral.likeness import stat_color, stat_name
from tui.astral.stage.scene import STAT_COLORS
from tui.widgets.paint import KEY, MUTED, Part, cell, clickable, left_and_right, short, text

_USES: dict[Stat, str] = {
    "armor": "resists Attacks",
    "power": "makes Attacks",
    "technique": "first move, Feint, Confuse",
    "quickness": "Dodge, resists Feints",
}
_NUMBER_ROWS = Font.LARGE.rows


def announcements(
    pair: tuple[Wizard, Wizard], builds: tuple[Stats, Stats], acting: Wizard, width: int
) -> list[Content]:
    """Show the challenger at the left and the rival at the right, each with what they have announced."""
    names = []
    standings = []
    announced = []
    for role, wizard, build in zip(("challenger", "rival"), pair, builds, strict=True):
        label = f"{role}, computer" if wizard.computer else role
        name = short(wizard.name, width // 2 - len(label) - 3)
        names.append(text((name, f"bold {ACT_HERE}" if wizard is acting else "bold"), (f"  {label}", LABEL)))
        standings.append((f"Rank {wizard.rank}, peak {wizard.peak}, {wizard.magic} Magic Points", LABEL))
        announced.append((stats_in_words(build), "bold") if build else ("nothing announced yet", SUM))
    return [left_and_right(left, right, width) for left, right in (names, standings, announced)]


def stat_rows(allocator: Allocator, width: int) -> list[Content]:
    rows = []
    bar_width = min(40, width - 52)
    for stat in STATS:
        is_selected = stat == allocator.selected
        pointer = ("› ", f"bold {ACT_HERE}") if is_selected else "  "
        name = cell(text(pointer, stat_name(stat, "bold" if is_selected else "")), 13)
        if stat in allocator.stats:
            middle = text(_dial(allocator, stat), " ", _bar(allocator, stat, bar_width), " ")
        else:
            middle = cell((f"  {_when_announced(allocator)}", MUTED), bar_width + 12)
        rows.append(text(clickable(name, f"screen.select('{stat}')"), middle, (_USES[stat], MUTED)))
    return rows


def _dial(allocator: Allocator, stat: Stat) -> Content:
    style = "bold reverse" if stat == allocator.selected else "bold"
    number = cell((str(allocator.stats[stat]), f"{style} {stat_color(stat)}"), 5, right=True)
    if stat not in allocator.free:
        return text("  ", number, (" ✓ ", MUTED))
    less = clickable((" −", KEY), f"screen.nudge(-1, '{stat}')")
    more = clickable((" + ", KEY), f"screen.nudge(1, '{stat}')")
    return text(less, number, more)


def _bar(allocator: Allocator, stat: Stat, width: int) -> Content:
    full_bar = max(allocator.wizard.magic * 2 // 3, *allocator.stats.values())
    return bar(allocator.stats[stat], full_bar, width, stat_color(stat))


def _when_announced(allocator: Allocator) -> str:
    second = next(stat for stat in allocator.stats if stat != "technique")
    return f"later, or instead of {second.title()}"


def stat_tiles(allocator: Allocator, width: int, look: Look) -> list[Content]:
    each = (width - 3) // len(STATS)
    return beside(*((_stat_tile(allocator, stat, each, look), each) for stat in STATS), gap=1)


def _stat_tile(allocator: Allocator, stat: Stat, width: int, look: Look) -> list[Content]:
    room = width - 4
    select = f"screen.select('{stat}')"
    aside: Part = ""
    if stat in allocator.stats:
        digits = str(allocator.stats[stat])
        if look.pixels:
            number = look.large_words(digits, room, STAT_COLORS[stat])
        else:
            number = thin_numerals(digits, stat_color(stat))
        body = [*[text()] * (_NUMBER_ROWS - len(number)), *number, _bar(allocator, stat, room)]
    else:
        later, instead = _when_announced(allocator).split(", ")
        body = [text(), text((f"Announced {later},", SUM)), text((instead, SUM)), text(), text()]
    if stat not in allocator.free:
        aside = ("✓ announced", LABEL)
    elif stat in allocator.stats:
        less = clickable(key_cap("−"), f"screen.nudge(-1, '{stat}')")
        aside = text(less, " ", clickable(key_cap("+"), f"screen.nudge(1, '{stat}')"))
    body.append(text((_USES[stat], LABEL)))
    if stat == allocator.selected:
        title = text(("▶ ", ACT_HERE), stat_name(stat, f"bold {ACT_HERE}"))
        return tile(body, width, title=title, aside=aside, border=ACT_HERE)
    return tile(body, width, title=clickable(stat_name(stat, "bold"), select), aside=aside, border=IDLE)


def presets(allocator: Allocator) -> list[Part]:
    names = []
    about = "Not a preset."
    for index, preset in enumerate(allocator.presets):
        name = text((f" {preset.name} ", MUTED))
        if index == allocator.preset:
            name = text((f"[{preset.name}]", "bold $primary on $primary 20%"))
            about = preset_in_words(preset, allocator.wizard.magic, allocator.fixed, allocator.rules)
        names.append(clickable(name, f"screen.preset({index})"))
    return [text(("p", KEY), " Presets ", *names), (" " * 11 + about, MUTED)]
