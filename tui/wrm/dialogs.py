"""Attacking, casting and checks, each with its odds shown as it is filled in."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.content import Content

from engine.core.check import Check
from engine.refusal import Refusal
from engine.words import percent
from engine.wrm import attacks, casting
from engine.wrm.costs import cost_of
from engine.wrm.derived import able, implements, title
from engine.wrm.rules import ATTRIBUTES, Perk, Spell
from engine.wrm.spells import Casting
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.verb_form import line_of
from tui.odds import check_of
from tui.widgets.paint import MUTED, Part, cell, lines, short, text

_YES = ("yes",)
_SHOWN = 4
_SURGES: tuple[Perk, ...] = ("melee_surge", "ranged_surge")


def _form(
    session: Session[Any], name: str, heading: str, fields: list[Field], given: Callable[[Values], Values],
    table: Callable[[Values, Callable[..., Check | None]], list[Part]],
) -> Form[str]:  # fmt: skip
    """`table` paints the odds, asking for the check that the form would make with some values changed."""

    def line(values: Values, **changes: Any) -> str:
        return line_of(session.game.verbs[name], given(values | changes))

    def submit(values: Values) -> str:
        session.vet(line(values))
        return line(values)

    def preview(values: Values, width: int) -> Content:
        def check(**changes: Any) -> Check | None:
            return check_of(session, line(values, **changes) + " force=yes")

        try:
            session.vet(line(values))
            verdict: Part = (str(check() or ""), "$accent")
        except Refusal as refusal:
            verdict = (str(refusal), "$warning")
        return lines([*(cell(row, width) for row in table(values, check)), verdict])

    return Form(heading, fields, submit, preview=preview)


def _chance(check: Check | None) -> str:
    return percent(check.chance, aligned=True) if check else "-"


def _row(chosen: bool, words: str) -> Part:
    return (f"› {words}", "bold") if chosen else (f"  {words}", MUTED)


def _around(count: int, place: int) -> range:
    first = max(0, min(place - 1, count - _SHOWN))
    return range(first, min(count, first + _SHOWN))


def attack_form(
    session: Session[WrmTable], attackers: list[Hero], targets: list[Hero], weapon: str = ""
) -> Form[str]:
    table, who, names = session.table, attackers[0], [one.name for one in targets]
    arms = attacks.weapons(table, who)
    choices = [one.name for one in arms] if len(attackers) == 1 else []
    several = len(attacks.full_attack(table, who)) > 1 or not choices
    choices = [attacks.ALL] * several + choices
    surges = [name for perk in _SURGES if perk not in who.used for name, _ in who.sources(perk)]
    fields = [
        Field("target", "Target", names[0], choices=names, required=True),
        Field("with_", "With", weapon or choices[0], choices=choices, required=True),
        *[Field("range_", "Distance in yards", hint="close")] * any(one.range for one in arms),
        *[Field("off_hand", "With the off hand", hint="no", choices=_YES)]
        * (sum(one.count for one in who.items.values() if one.gear and one.gear.kind == "weapon") > 1),
        *[Field("surge", " or ".join(surges), hint="no", choices=_YES)] * bool(surges),
        *[Field("champion", "Foe of their cause", hint="no", choices=_YES)] * bool(who.perk("champion")),
        Field("mod", "Modifier to the roll", hint="0"),
        Field("dl_mod", "Modifier to Defense", hint="0"),
    ]

    def odds(values: Values, check: Callable[..., Check | None]) -> list[Part]:
        shown = (targets[n] for n in _around(len(names), names.index(values["target"])))
        rows = [
            _row(
                one.name == values["target"],
                f"{_chance(check(target=one.name)):>7}  {short(one.name)}, {one.hp}/{one.max_hp} hp",
            )
            for one in shown
        ]
        used = (
            [one for one, _ in attacks.full_attack(table, who)]
            if values["with_"] == attacks.ALL
            else [one for one in arms if one.name == values["with_"]]
        )
        return [*rows, "  Damage: " + ", ".join(f"{one.name} {one.damage}" for one in used)]

    heading = f"Attack by {short(', '.join(one.name for one in attackers), 50)}"
    return _form(
        session,
        "attack",
        heading,
        fields,
        lambda values: values | {"who": [one.name for one in attackers]},
        odds,
    )


def cast_form(session: Session[WrmTable], who: Hero, spell: Spell, pointed: Sequence[Hero]) -> Form[str]:
    """`pointed` are those that the GM has selected or marked, the likeliest targets."""
    table, effects = session.table, [str(name) for name, _ in spell.burns]
    everyone = sorted(
        table.present(),
        key=lambda one: (
            (one.side == who.side) == spell.hostile,
            able(one) == spell.revives,
            one.hp - one.max_hp if spell.healing else 0,
        ),
    )
    fitting = [
        one.name
        for one in pointed
        if (one.side != who.side) == spell.hostile and (one.id != who.id or not spell.healing)
    ]
    names, first = [one.name for one in everyone], fitting or [everyone[0].name]
    tricks = "flash" in effects
    fields = [
        *[Field("targets", "Target", first[0], choices=names, required=True)] * (spell.targets == 1),
        *[
            Field(
                "targets",
                "Targets (space ticks)",
                first[: spell.targets],
                choices=names,
                several=True,
                required=True,
            )
        ]
        * (spell.targets > 1),
        *[Field("burn", "Levels of mana burn", "0", choices=[str(n) for n in range(10)], required=True)]
        * (bool(effects) and not tricks),
        *[
            Field(
                "second",
                f"Of those, for {effects[-1]}",
                "0",
                choices=[str(n) for n in range(10)],
                required=True,
            )
            for _ in effects[1:2]
            if not tricks
        ],
        *[Field("into", "Burn for (space ticks)", [], hint="nothing", choices=effects, several=True)]
        * tricks,
        *[Field("targets", "Who sees a flash", [], hint="nobody", choices=names, several=True)] * tricks,
        *[Field("sustain", "Sustain it", hint="no", choices=_YES)] * bool(spell.upkeep),
        *[Field("from_", "Paid by", hint="the implement, if it can", choices=("self", "implement"))]
        * any(one.stored for one, _ in implements(who)),
        *[Field("blood", "Mana paid in hit points", hint="0")] * bool(who.perk("blood_magic")),
        *[Field("surge", "Channel into the damage", hint="no", choices=_YES)]
        * bool(spell.damage and who.perk("spell_surge") and "spell_surge" not in who.used),
        *[Field("gate", "Which gate", hint="its name")] * bool(spell.cooldown),
        *[
            Field(
                "ritual",
                "As a ritual, lasting",
                hint=f"{table.rules.circles[spell.circle - 1].ritual} or more",
            )
        ]
        * (not table.fight),
        *[Field("helpers", "Helpers in the ritual", [], hint="nobody", choices=names, several=True)]
        * (not table.fight),
        Field("mod", "Modifier to the roll", hint="0"),
    ]

    def given(values: Values) -> Values:
        levels, into = int(values.get("burn", 0)), values.get("into", [])
        if second := min(levels, int(values.get("second", 0))):
            into = [effects[0]] * (levels - second) + [effects[1]]
        return values | {
            "who": who.name,
            "spell": spell.name,
            "burn": str(len(into) if tricks else levels).lstrip("0"),
            "into": into,
        }

    def odds(values: Values, check: Callable[..., Check | None]) -> list[Part]:
        rows: list[Part] = [(f"  Burn {'Mana':>6}  DL  Chance  Effect", MUTED)]
        for level in _around(10, int(values["burn"])) if "burn" in values else [None]:
            changes = {} if level is None else {"burn": str(level)}
            asked, made = given(values | changes), check(**changes)
            cast = Casting(spell, casting.burned(spell, int(asked["burn"] or 0), asked["into"]))
            cost = cost_of(table, who, cast, values.get("from_"))
            price = (
                f"{cost.spell + cost.armor}i+{cost.personal}"
                if cost.implement
                else f"{'✗' * (cost.personal > who.mana)}{cost.personal}"
            )
            dl = made.against if made else "-"
            words = f"{len(cast.burns):>4} {price:>6} {dl:>3} {_chance(made):>7}  {cast}"
            rows.append(_row(level is None or str(level) == values["burn"], words))
        return rows

    stored = "".join(f", implement (i) {one.mana}" for one, _ in implements(who)[:1])
    return _form(
        session,
        "cast",
        f"{short(who.name)} casts {spell.name} · mana {who.mana}{stored}",
        fields,
        given,
        odds,
    )


def check_form(
    session: Session[WrmTable], rollers: list[Hero], skill: str = "", attribute: str = ""
) -> Form[str]:
    table, content = session.table, session.context().content
    known = {one.name: one for who in rollers for one in who.skills.values()}
    attributes = [title(table, one) for one in ATTRIBUTES]
    ladder, names = table.rules.difficulties, [one.name for one in rollers]
    others = [one.name for one in table.present() if one.name not in names]
    skills = {one.name: one for one in content.skills.values()}
    fields = [
        Field(
            "what",
            "Attribute or skill",
            skill or attribute or attributes[0],
            choices=[*attributes, *sorted(known)],
            required=True,
        ),
        Field("level", "Difficulty", "routine", choices=list(ladder), required=True),
        Field("dl_mod", "Modifier to it", hint="0"),
        Field("mod", "Modifier to the roll", hint="0"),
        *[Field("attribute", "Skill on another attribute", hint="no", choices=attributes)] * bool(known),
        *[Field("second", "A second skill", hint="none", choices=sorted(known))]
        * ("second-skill" in table.options and bool(known)),
        *[Field("versus", "Or opposed by", hint="nobody", choices=others)] * bool(others),
        *[Field("theirs", "Who uses", hint="the same attribute", choices=[*attributes, *sorted(skills)])]
        * bool(others),
        *[Field("social", "Social, with another race", hint="no", choices=_YES)]
        * any(one.perk("social") for one in rollers),
        *[Field("devices", "To do with a device", hint="no", choices=_YES)]
        * any(one.perk("devices") for one in rollers),
        *[Field("auto", "No roll for the skilled", hint="no", choices=_YES)] * bool(known),
    ]

    def pair(what: str) -> tuple[str, str]:
        return (skills[what].attribute, what) if what in skills else (what.lower(), "")

    def given(values: Values) -> Values:
        (own, skilled), (their, their_skill) = pair(values["what"]), pair(values.get("theirs", ""))
        dl = "" if values.get("versus") else str(ladder[values["level"]])
        return (
            {"who": names}
            | values
            | {
                "attribute": values.get("attribute", "").lower() or own,
                "skill": skilled,
                "dl": dl,
                "their": their,
                "their_skill": their_skill,
            }
        )

    def odds(values: Values, check: Callable[..., Check | None]) -> list[Part]:
        levels = [values["level"]] if values.get("versus") else list(ladder)
        heads = ["opposed"] if values.get("versus") else [f"{name} {dl}" for name, dl in ladder.items()]
        rooms = [max(9, len(head) + 2) for head in heads]
        rows: list[Part] = [
            (f"{'':11}" + "".join(f"{head:>{room}}" for head, room in zip(heads, rooms, strict=True)), MUTED)
        ]
        for name in names[:_SHOWN]:
            cells = (
                (
                    f"{_chance(check(who=[name], level=level)):>{room}}",
                    "bold" if level == values["level"] else MUTED,
                )
                for level, room in zip(levels, rooms, strict=True)
            )
            rows.append(text(cell(name, 11), *cells))
        return rows

    return _form(session, "check", f"Check by {short(', '.join(names), 50)}", fields, given, odds)
