"""A seat's own sheets, and everyone else as it sees them."""

from collections.abc import Sequence

from engine.core.seat_view import Face, Gauge, Line, Person, Section, Sheet
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from engine.tracker.views.shapes import CharacterView, health_word
from engine.tracker.views.sheet_line import SheetLine
from engine.tracker.views.sheet_paper import belongs_on_paper, working_in_words
from engine.words import percent, whole_percent


def face_of(who: Combatant) -> Face:
    """Name a portrait. Outside the party it follows the name alone, since a kind may be a disguise."""
    if who.side != "party":
        return Face(who.name.rstrip("0123456789").strip() or who.name, creature=True)
    is_of_a_kind = who.name.startswith(f"{who.kind} ")
    chosen = who.portrait
    seed = who.kind if is_of_a_kind else who.name
    return Face(seed, is_of_a_kind, chosen.head, chosen.robe, chosen.hair, chosen.skin)


def gauges_of(scene: Scene, who: Combatant) -> tuple[Gauge, ...]:
    """Give hit points, and whatever they spend in this game."""
    points = f"{who.hp}/{who.max_hp} +{who.temp_hp}" if who.temp_hp else f"{who.hp}/{who.max_hp}"
    gauges = [Gauge("Hit points", "health", who.hp, who.max_hp, points)]
    spent = scene.game.views.resource(who)
    if spent and spent.most:
        gauges.append(Gauge(spent.label, "magic", spent.value, spent.most, f"{spent.value}/{spent.most}"))
    return tuple(gauges)


def person_of(known: Scene, who: Combatant, shown: CharacterView, mine: bool) -> Person:
    """Describe someone of the known table, who is `shown` so on the players' board."""
    views = known.game.views
    is_open = mine or who.side == "party"
    told = ""
    if not is_open and known.table.numbers_are_known(who):
        told = f"{views.defense_titles[0]} {views.defense(known, who)}"
    return Person(
        name=who.name,
        side=who.side,
        face=face_of(who),
        health=health_word(shown),
        standing=shown["standing"],
        down=shown["health"] == "down",
        mine=mine,
        gauges=gauges_of(known, who) if is_open else (),
        effects=tuple(effect["name"] for effect in shown["effects"]),
        notes=tuple(shown["notes"]),
        known=told,
    )


def sheet_of(known: Scene, who: Combatant, lines: Sequence[SheetLine]) -> Sheet:
    gauges = gauges_of(known, who)
    in_gauges = [gauge.label for gauge in gauges]
    tiles = []
    sections: dict[str, list[Line]] = {}
    for line in filter(belongs_on_paper, lines):
        if line.place == "tile" or (line.place == "headline" and line.label not in in_gauges):
            tiles.append(_line(line, line.figure or line.value, line.badge or line.caption))
        else:
            sections.setdefault(line.section, []).append(_line(line, line.value, _caption(line)))
    return Sheet(
        name=who.name,
        calling=next(line.caption for line in lines if line.place == "title"),
        face=face_of(who),
        gauges=gauges,
        tiles=tuple(tiles),
        sections=tuple(Section(title, tuple(listed)) for title, listed in sections.items()),
    )


def _caption(line: SheetLine) -> str:
    """Only a listed line's caption stands by itself. The others go with a figure that is drawn large."""
    return line.caption if line.place in ("list", "minor") else ""


def _line(line: SheetLine, value: str, caption: str) -> Line:
    rows = [line.about, line.origin]
    rows += [working_in_words(working) for working in line.workings if working.terms or working.dice]
    about = "\n".join(row.strip() for row in rows if row.strip() not in ("", line.label))
    gauge = None
    if line.gauge:
        gauge = Gauge(line.label, line.gauge.kind, line.gauge.value, line.gauge.most, line.value)
    if line.chance is not None:
        # A printed sheet has room for decimals, which no screen shows.
        value = value.replace(percent(line.chance), whole_percent(line.chance))
    return Line(line.label, value.strip(), caption, about, gauge)
