"""The forms of the table for any game: a creature's actions, and a save against damage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from textual.content import Content

from engine.core.commands.offer import Offer
from engine.core.text import folded
from engine.dice.expression import Expression
from engine.dice.printed import parse_points
from engine.generic.arguments import ABILITY, DAMAGE_TYPE, Modifier, TypedDamageText
from engine.generic.block import MULTIATTACK, PLAIN_ATTACK, NamedAction
from engine.generic.combat import rolls
from engine.generic.combat.damage import Part as DamagePart
from engine.generic.combat.damage import points_taken
from engine.generic.combat.damage_types import split_by_type
from engine.generic.combat.repertoire import (
    ActionChoice,
    action_choices,
    catches_several,
    readiness,
    routine_in_words,
)
from engine.generic.sheet.card import facts_of
from engine.generic.sheet.chances import after_a_save, chance_to_fell, routine_odds
from engine.generic.state import Creature, GenericContent, GenericScene, GenericTable
from engine.refusal import Illegal
from engine.tracker.scene import Scene
from saves.session import Session
from tui.art.parts import LABEL, SUM
from tui.dialogs.form import Field, Form, Values
from tui.odds import chance_meter
from tui.tracker.forms.attack_form import AttackForm
from tui.tracker.forms.odds_form import (
    OddsForm,
    choice_row,
    one_of,
    percent_cell,
    rows_around,
    some_of,
    whole_number,
)
from tui.widgets.paint import Part, cell, first_lines, lines, short, text, wrapped

GenericSession = Session[GenericTable, GenericContent]

_NAME_WIDTH = 14
_METER_WIDTH = 8
_MOST_SPLIT = 6
"""So many attacks of a multiattack have a field for their target. The last of them takes the rest."""
_BANNER_ROWS = 6
_EDGE = Field("edge", "Edge", hint="as effects give", choices=("advantage", "disadvantage", "none"))
_MODIFIER = Field("mod", "Modifier", hint="+2, or dice such as d4")


def _scene(session: GenericSession) -> GenericScene:
    return Scene(session.table, session.context())


def _modifier(scene: GenericScene, values: Values) -> Expression:
    typed = values["mod"].strip()
    return Modifier().value(typed, scene.scope) if typed.strip("+-") else 0


def _head(who: str, chance: str) -> Part:
    return f"  {who:<{_NAME_WIDTH}}{chance:>{_METER_WIDTH + 6}} kills{'hp':>9}", SUM


def _odds_row(who: Creature, lands: Fraction | None, fells: Fraction | None, *remarks: str) -> Content:
    return text(
        cell(who.name, _NAME_WIDTH),
        " ",
        chance_meter(lands, _METER_WIDTH),
        percent_cell(fells if who.hp else None),
        f"{who.hp}/{who.max_hp}".rjust(9),
        (f"  {' · '.join(filter(None, remarks))}", "$secondary"),
    )


def resistance_in_words(who: Creature, damage_type: str) -> str:
    """Say what someone makes of a type of damage, or nothing if they take it as it comes."""
    words = {0: "immune to", 2: "resists", 8: "vulnerable to"}.get(points_taken(who, 4, folded(damage_type)))
    return f"{words} {damage_type}" if words else ""


class ActionForm(AttackForm[GenericTable, Creature, GenericContent]):
    """Chooses one of a creature's actions. Which fields show follows from what kind of action it is."""

    def __init__(
        self,
        session: GenericSession,
        attackers: Sequence[Creature],
        targets: Sequence[Creature],
        action: str = "",
        marked: Sequence[Creature] = (),
    ) -> None:
        """With an `action` it opens on that, and otherwise on the target. `marked` are caught in an area."""
        self._action_choices: dict[str, ActionChoice] = {}
        for choice in action_choices(attackers[0]):
            self._action_choices.setdefault(choice.name, choice)
        if not self._action_choices:
            raise Illegal(f"{attackers[0].name} has no attack.")
        # An action with no target can be taken at a table of one.
        super().__init__(
            session, attackers, targets or attackers, action if action in self._action_choices else ""
        )
        self._marked = [who.name for who in marked if who in self.targets]

    def heading(self) -> str:
        return f"Action by {short(', '.join(self.attacker_names), 50)}"

    def start_at(self) -> str:
        is_aimed = self._is_aimed({"with_": next(iter(self._action_choices))})
        return "target" if is_aimed and not self.first_weapon else "with_"

    def _chosen(self, values: Values) -> ActionChoice:
        return self._action_choices[values["with_"]]

    def _is_aimed(self, values: Values) -> bool:
        return self._chosen(values).is_attack

    def _is_area(self, values: Values) -> bool:
        return self._chosen(values).needs_target and not self._is_aimed(values)

    def _rolls_d20(self, values: Values) -> bool:
        return any(step.attack is not None or step.dc is not None for step in self._chosen(values).routine)

    def _attacks(self, choice: ActionChoice) -> list[NamedAction]:
        return [action for action in choice.ready(self.attacker) if action.attack is not None]

    def fields(self) -> Iterator[Field]:
        yield one_of("with_", "Action", list(self._action_choices), self.first_weapon)
        yield replace(self.target_field(), shown_if=self._is_aimed)
        usual = next(iter(self._action_choices.values()))
        for number, action in enumerate(self._attacks(usual)[1:_MOST_SPLIT], 2):
            yield Field(
                f"target {number}",
                f"{number}. {short(action.name, 12)} at",
                hint="the same",
                choices=self.target_names,
                shown_if=lambda values: self._chosen(values).usual,
            )
        caught = some_of("caught", "Targets", self.target_names, "nobody")
        yield replace(caught, value=self._first_caught(), shown_if=self._is_area)
        yield replace(_EDGE, shown_if=self._rolls_d20)
        yield replace(_MODIFIER, shown_if=self._rolls_d20)

    def _first_caught(self) -> list[str]:
        """Start with the marked, or else with every standing enemy if their action covers an area."""
        if self._marked:
            return self._marked
        enemies = [who.name for who in self.targets if who.opposes(self.attacker) and who.hp > 0]
        areas = [
            choice for choice in self._action_choices.values() if choice.needs_target and not choice.is_attack
        ]
        first = next(
            (choice for choice in areas if choice.name == self.first_weapon), areas[0] if areas else None
        )
        if first and all(map(catches_several, first.routine)):
            return enemies
        return [self._first_target.name] if self._first_target else []

    def _aims(self, values: Values) -> list[str]:
        """Name the target of each attack in turn. One that is left blank has that of the one before."""
        aims = [values["target"]]
        for number in range(2, len(self._attacks(self._chosen(values))) + 1):
            aims.append(values.get(f"target {number}") or aims[-1])
        return aims

    def arguments(self, values: Values) -> Values:
        choice = self._chosen(values)
        given = {**choice.offer(self.attacker).given, "who": self.attacker_names}
        if self._rolls_d20(values):
            given |= {"mod": values["mod"], "edge": values["edge"]}
        if not choice.is_attack:
            return given | {"target": values["caught"] if choice.needs_target else ""}
        aims = self._aims(values)
        while len(aims) > 1 and aims[-1] == aims[-2]:
            aims.pop()
        return given | {"target": aims if len(aims) > 1 else aims[0]}

    def verb_for(self, values: Values) -> str:
        return self._chosen(values).offer(self.attacker).verb

    def why_incomplete(self, values: Values) -> str:
        if self._is_area(values) and not values["caught"]:
            return "Choose its targets: space ticks them."
        return super().why_incomplete(values) if self._is_aimed(values) else ""

    def banner(self, values: Values, width: int) -> Content:
        choice = self._chosen(values)
        if choice.is_attack:
            return super().banner(values, width)
        prose = wrapped(text((" ".join(choice.routine[0].text.split()), LABEL)), width)
        rows = [text((choice.name, "bold")), *first_lines(prose, _BANNER_ROWS - 1, width)]
        return lines([*rows, *[" "] * (_BANNER_ROWS + 1 - len(rows))])

    def odds(self, values: Values) -> Iterator[Part]:
        choice = self._chosen(values)
        first = choice.routine[0]
        if choice.name == MULTIATTACK:
            yield f"  {routine_in_words(choice.routine)}", LABEL
        else:
            facts = [facts_of(first), readiness(self.attacker, first), " ".join(first.text.split())]
            yield f"  {' · '.join(filter(None, facts))}", LABEL
        if self._is_area(values):
            yield _head(f"Caught, {len(values['caught'])}", "lands" if first.dc is None else "fails")
            for target in [who for who in self.targets if who.name in values["caught"]][: self.room]:
                yield text("  ", self.chances_against(target, values))
        elif choice.is_attack:
            yield _head("Target", "hits" if len(choice.routine) == 1 else "any hits")
            aims = self._aims(values)
            places = list(dict.fromkeys(map(self.target_names.index, aims)))
            if len(places) == 1:
                places = list(rows_around(places[0], len(self.targets), self.room))
            for place in places:
                target = self.targets[place]
                yield choice_row("target", place, self.chances_against(target, values), target.name in aims)

    def chances_against(self, target: Creature, values: Values) -> Part:
        """Give a target's whole row. If the attacks are split, it counts only those that are aimed at it."""
        scene = _scene(self.session)
        who = self._as_now(self.attacker)
        target = self._as_now(target)
        choice = self._chosen(values)
        routine = choice.ready(who) or list(choice.routine)
        share = ""
        if choice.is_attack and len(set(aims := self._aims(values))) > 1:
            aimed = zip(self._attacks(choice), aims, strict=True)
            its_own = [action for action, name in aimed if name == target.name]
            share = routine_in_words(its_own)
            routine = [*(action for action in routine if action.attack is None), *its_own]
        mod = _modifier(scene, values)
        edge = values["edge"] or None
        lands, fells = routine_odds(scene, who, routine, target, mod, edge)
        if len(self.attacker_names) > 1 or not any(action.damage for action in routine):
            fells = None
        check = rolls.action_check(scene, who, routine[-1], target, mod=mod, edge=edge)
        why = check.side.why.removeprefix(f"{target.name}'s save").removeprefix("; ") if check else ""
        types = dict.fromkeys(part.type for action in routine for part in action.damage)
        resisted = map(partial(resistance_in_words, target), types)
        side = "neutral" if target.side == "neutral" else "ally"
        return _odds_row(target, lands, fells, share, why, *resisted, "" if target.opposes(who) else side)


class SaveForm(OddsForm[GenericTable, GenericContent]):
    """Several save against one roll of damage, as from a trap or a spell that no stat block has."""

    VERB = "save"

    def __init__(self, session: GenericSession, rollers: Sequence[Creature]) -> None:
        super().__init__(session)
        self._names = [who.name for who in rollers]

    def heading(self) -> str:
        return "Save against damage"

    def start_at(self) -> str:
        return "dc"

    def fields(self) -> Iterator[Field]:
        scope = _scene(self.session).scope
        everyone = list(dict.fromkeys([*(who.name for who in self.table.present()), *self._names]))
        yield replace(some_of("who", "Who", everyone, "nobody"), value=self._names)
        yield Field("dc", "Difficulty", required=True)
        yield Field("ability", "Which save", hint="the plain one", suggestions=ABILITY.choices(scope))
        yield Field("damage", "Damage", hint="8d6, or 8d6 fire", required=True)
        yield Field("type_", "Type", hint="none", suggestions=DAMAGE_TYPE.choices(scope))
        yield one_of("half", "On a success", ("half", "no damage"))
        yield _EDGE
        yield _MODIFIER

    def arguments(self, values: Values) -> Values:
        return values | {"half": "yes" if values["half"] == "half" else ""}

    def why_incomplete(self, values: Values) -> str:
        if not values["who"]:
            return "Choose who saves: space ticks them."
        return "" if values["dc"].strip() and values["damage"].strip() else "Fill in a difficulty and damage."

    def odds(self, values: Values) -> Iterator[Part]:
        dc = whole_number(values["dc"])
        if dc is None:
            return
        scene = _scene(self.session)
        damage_type = folded(values["type_"].strip())
        typed = split_by_type(TypedDamageText().value(values["damage"].strip(), scene.scope))
        parts = [DamagePart(parse_points(part.dice), (), part.type or damage_type) for part in typed]
        types = dict.fromkeys(part.type for part in parts)
        mod = _modifier(scene, values)
        yield _head(f"Who, {len(values['who'])}", "saves")
        for who in [who for who in scene.table.roster() if who.name in values["who"]][: self.room]:
            ability = values["ability"].strip()
            check = rolls.save_check(scene, who, dc, ability, mod=mod, edge=values["edge"] or None)
            saves = check.known_chance
            fells = None
            if saves is not None:
                fells = chance_to_fell(who, [after_a_save(saves, parts, values["half"] == "half")])
            yield text(
                "  ",
                _odds_row(
                    who, saves, fells, check.side.why, *(resistance_in_words(who, name) for name in types)
                ),
            )


def form_for_offer(
    session: GenericSession, offer: Offer, marked: Sequence[Creature] = ()
) -> Form[str] | None:
    """Make the form for an offer of a sheet or a hint, if there is a better one than its verb's own."""
    table = session.table
    who = next((who for who in table.roster() if who.name == offer.given.get("who")), None)
    if who is None or not offer.asks:
        return None
    if offer.verb == "multiattack":
        return _multiattack_form(session, who)
    if offer.verb not in ("attack", "use"):
        return None
    others = [other for other in table.present() if other.id != who.id]
    others.sort(key=lambda other: (not other.opposes(who), other.hp == 0, other.hidden))
    action = str(offer.given.get("with_") or offer.given.get("action") or "")
    return ActionForm(session, [who], others, action, marked).dialog_for(None)


def _multiattack_form(session: GenericSession, who: Creature) -> Form[str]:
    def submit(values: Values) -> str:
        line = Offer("", "multiattack", {"who": who.name, **values}).line(session.game.verbs)
        session.validate(line)
        return line

    names = list(dict.fromkeys([*(action.name for action in who.actions), PLAIN_ATTACK]))
    field = Field(
        "actions", "Actions", who.multiattack, choices=names, several=True, repeats=True, required=True
    )
    about = "Take an action twice to make it twice."
    return Form(f"Multiattack of {short(who.name, 40)}", [field], submit, about)
