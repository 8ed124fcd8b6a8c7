"""Heroes and foes, as cards with portraits or as a line each."""

from collections.abc import Sequence

from textual.content import Content

from engine.core.seat_view import Person
from tui.art.letters import Font
from tui.art.look import Look, Role
from tui.art.parts import ACT_HERE, LABEL, SUM, beside, chip, heading
from tui.art.portraits import PORTRAIT_ROWS
from tui.guest.parts import gauge_bar, likeness_for
from tui.tracker.players.people import HEALTH
from tui.widgets.paint import cell, left_and_right, short, text, wrapped

_PORTRAIT_WIDTH = 14
_NARROWEST_CARD = 26
_WIDEST_CARD = 38
_GAP = 2


def _name(person: Person) -> Content:
    if person.standing == "acting":
        return text((f"▶ {person.name}", f"bold {ACT_HERE}"))
    if person.down:
        return text((f"† {person.name}", SUM))
    return text((person.name, "bold"))


def _role(person: Person) -> Role:
    return HEALTH[person.health][1]


def _health_in_words(person: Person) -> Content:
    dots, role = HEALTH[person.health]
    if person.down:
        return text((person.health, SUM))
    return text((f"{person.health} {dots}", f"${role}"))


def _states(person: Person) -> list[str]:
    """List someone's effects. Some games let a hero fight on with no hit points, which is said first."""
    is_spent = bool(person.gauges) and person.gauges[0].value <= 0
    return ["still up", *person.effects] if is_spent and not person.down else list(person.effects)


def _hero_facts(person: Person, width: int, look: Look) -> list[Content]:
    health, *others = person.gauges
    digits = look.large_words(str(health.value), width, _role(person), Font.SMALL)
    rest = health.text.removeprefix(str(health.value))
    digits[-1] = text(digits[-1] if len(digits) > 1 else digits[-1].rstrip(), (f" {rest}", "bold"))
    foot = [chip(short(state, width - 2), "$warning") for state in _states(person)]
    foot += [text((f"{gauge.label} {gauge.text}", "$primary")) for gauge in others]
    return [*digits, gauge_bar(health, width), Content(" ").join(foot)]


def _foe_facts(person: Person, width: int) -> list[Content]:
    dots, role = HEALTH[person.health]
    facts = [text((dots, f"${role}")), text((person.health, f"${role}")), text((person.known, SUM))]
    return facts + [chip(short(effect, width - 2), "$warning") for effect in person.effects]


def _card(person: Person, width: int, look: Look) -> list[Content]:
    room = width - _PORTRAIT_WIDTH - 2
    if person.gauges:
        facts = [_name(person), *_hero_facts(person, room, look)]
    else:
        facts = [*wrapped(_name(person), room)[:2], *_foe_facts(person, room)]
    facts += [text()] * PORTRAIT_ROWS
    ground = "on $primary 18%" if person.standing == "acting" else "on $surface"
    backed = [cell(text(" ", cell(line, room)), room + 2).stylize_before(ground) for line in facts]
    portrait = look.portrait(likeness_for(person.face))
    return beside((portrait, _PORTRAIT_WIDTH), (backed[:PORTRAIT_ROWS], room + 2), gap=0)


def cards(people: Sequence[Person], width: int, look: Look) -> list[Content]:
    """Return one row of cards, or nothing if they would not fit in one."""
    each = min((width + _GAP) // max(len(people), 1) - _GAP, _WIDEST_CARD)
    if each < _NARROWEST_CARD or not people:
        return []
    return beside(*((_card(person, each, look), each) for person in people), gap=_GAP)


def _row(person: Person, width: int) -> Content:
    words = text(_name(person), " ", (", ".join(_states(person)), "$warning"))
    if not person.gauges:
        return left_and_right(words, _health_in_words(person), width)
    health, *others = person.gauges
    magic = "".join(f"◆{gauge.value} " for gauge in others)
    points = text((magic, "$primary"), cell((health.text, "bold"), max(5, len(health.text)), right=True))
    return left_and_right(words, text(points, " ", gauge_bar(health, 6)), width)


def listing(title: str, people: Sequence[Person], width: int, most: int) -> list[Content]:
    """List people under a heading, in at most `most` lines. The fallen are the first to be left out."""
    shown = list(people)
    if len(shown) > most:
        kept = sorted(people, key=lambda person: (person.standing != "acting", person.down))[:most]
        shown = [person for person in people if person in kept]
    aside = next((f"◆ {gauge.label}" for person in shown for gauge in person.gauges[1:]), "")
    if len(shown) < len(people):
        aside = f"and {len(people) - len(shown)} more"
    return [heading(title, width, aside), *(_row(person, width) for person in shown)]


def strip(party: Sequence[Person], width: int) -> list[Content]:
    """Set the party side by side, in as few lines as hold their names and hit points."""
    rows = [text()]
    for person in party:
        health = person.gauges[0]
        marks = (" ▼", "$warning") if person.effects else ""
        piece = text(_name(person), " ", gauge_bar(health, 4), " ", (health.text, LABEL), marks)
        if not rows[-1].plain:
            rows[-1] = piece
        elif rows[-1].cell_length + _GAP + piece.cell_length <= width:
            rows[-1] = text(rows[-1], " " * _GAP, piece)
        else:
            rows.append(piece)
    return rows
