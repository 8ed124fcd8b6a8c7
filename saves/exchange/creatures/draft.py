"""A creature as it is gathered from another program's file, and the bestiary's entry that it makes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.core.text import folded
from engine.dice.printed import read_hit_points
from engine.generic.block import MAX_USES, Kind, NamedAction, Trait
from engine.generic.combat.provisos import TRAIT_FOR
from engine.generic.state import GenericMonster
from engine.refusal import Malformed
from engine.tracker.state import Counter
from engine.words import cited
from saves.exchange.creatures.actions import limits_in, read_action, read_actions, without_limits
from saves.exchange.creatures.multiattack import named_in, read_multiattack
from saves.exchange.creatures.values import lines_of, name_of, one_line, whole, words
from saves.exchange.report import Report
from saves.exchange.spreadsheets import cells

MOST_PARTS = 100
"""How many actions, traits, saves or skills one creature may have."""
_USUAL_LEGENDARY = 3
_LEGENDARY_COUNT = re.compile(r"(?:take|uses:) ([0-9]{1,2})\b", re.IGNORECASE)
_ONE_ATTACK = re.compile(r"\bmakes (?:an?|one) (.{1,60})")
_TYPE = re.compile(r"(?!damage)([^\W\d]+)(?: damage)?( (?:from|that|by|except|while) .*| ?\(.*)?")
ALWAYS_APPLIES = (
    "A resistance with a condition, such as nonmagical, always applies. "
    "Give no type for a blow that gets past it."
)


def damage_types(text: str) -> tuple[tuple[str, ...], bool]:
    """List the types of damage that a text names, and say whether it holds nothing else."""
    pieces = [piece.strip() for piece in re.split(r"[,;]|\band\b", folded(text).rstrip(".")) if piece.strip()]
    found = [_TYPE.fullmatch(piece) for piece in pieces]
    types = dict.fromkeys(match[1] for match in found if match and name_of(match[1]) == match[1])
    return tuple(types)[:MOST_PARTS], all(match and not match[2] for match in found)


@dataclass
class Draft:
    """A reader fills this in. What is None was not in the file."""

    name: str
    report: Report
    about: str = ""
    hp: str | None = None
    defense: int | None = None
    init_bonus: int | None = None
    attack: int | None = None
    damage: str | None = None
    attack_count: int = 1
    lists_actions: bool = False
    """The file lists all that it can do, so that with no attack there it has none."""
    legendary: int | None = None
    abilities: dict[str, int] = field(default_factory=dict)
    saves: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    multiattack: tuple[str, ...] = ()
    """What stands in if the multiattack's words cannot be read."""
    actions: list[NamedAction] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    _defences: dict[str, tuple[str, ...]] = field(default_factory=dict)
    _counters: dict[str, Counter] = field(default_factory=dict)
    _multiattack_text: str = ""

    def set_hit_points(self, stated: object, hit_dice: object = None) -> None:
        """Take the stated number, or else the hit dice. What else either says stays as text."""
        text = words(stated)
        dice = words(hit_dice).strip("()")
        self.hp = cells.hit_points(text) or cells.hit_dice(dice)
        if text.removesuffix(".0") != self.hp:
            self.add_text("Hit points", text)
        self.add_text("Hit dice", dice)

    def set_armor_class(self, stated: object, remark: object = None) -> None:
        text = words(stated)
        self.defense = cells.armor_class(text)
        text = f"{text} {words(remark)}".strip()
        if text.removesuffix(".0") != str(self.defense):
            self.add_text("Armor class", text)

    def set_abilities(self, scores: dict[str, object]) -> None:
        numbers = {key: whole(score) for key, score in scores.items()}
        self.abilities = {key: number for key, number in numbers.items() if number is not None}

    def set_defences(self, resists: object, immune: object, vulnerable: object) -> None:
        for (key, label), value in zip(TRAIT_FOR.items(), (resists, immune, vulnerable), strict=True):
            text = "" if cells.is_blank(words(value)) else words(value)
            self._defences[key], is_plain = damage_types(text)
            if not is_plain:
                self.add_text(label, text)
            if not is_plain and self._defences[key]:
                self.report.say(ALWAYS_APPLIES, self.name)

    def add_text(self, label: object, value: object) -> None:
        text = words(value)
        if not cells.is_blank(text):
            self._add_trait(name_of(label) or "Note", text)

    def add_trait(self, title: object, value: object) -> None:
        """Add a special ability. One that calls for a save can be used, and one with uses is counted."""
        name = name_of(title)
        if not name:
            self.add_text("Note", value)
            return
        action = read_action(name, words(value), "free")
        if action.dc is not None and action.attack is None:
            self._add_action(action)
            return
        self._add_trait(name, action.text)
        if action.uses and action.refill == "sleep":
            self._counters[action.key] = Counter(action.name, action.uses, action.uses)

    def add_action(self, title: object, value: object, kind: Kind = "action") -> list[NamedAction]:
        """Add an entry from a list of actions, and return the actions that it made."""
        name = name_of(title)
        text = words(value)
        count = _LEGENDARY_COUNT.search(f"{name} {text}") if kind == "legendary" else None
        if count and (not name or "legendary action" in name.lower()):
            self.legendary = min(int(count[1]), MAX_USES)
        elif not name:
            self.add_text("Note", text)
        elif folded(name).startswith(("multiattack", "multi-attack")):
            self._multiattack_text = self._multiattack_text or text
            self._add_trait(name, text)
        else:
            actions = read_actions(name, lines_of(value), kind)
            if len(actions) > 1 and actions[0].attack is not None:
                self.report.say(
                    "A save against damage that follows a hit is a free action of its own.", self.name
                )
            elif len(actions) > 1 and limits_in(name):
                self.report.say("Actions that share a recharge or uses each have their own.", self.name)
                actions = [
                    action.but(text=one_line(f"{action.text} (One of its {without_limits(name)}.)"))
                    for action in actions
                ]
            return [self._add_action(action) for action in actions]
        return []

    def _add_trait(self, name: str, text: str) -> None:
        self._refuse_if_full(self.traits, "traits")
        self.traits.append(Trait(name, text))

    def _add_action(self, action: NamedAction) -> NamedAction:
        self._refuse_if_full(self.actions, "actions")
        taken = {other.key for other in self.actions}
        if action.key in taken:
            action = action.but(name=f"{action.name} ({action.kind})")
        if action.key in taken:
            action = action.but(name=f"{action.name} {len(taken) + 1}")
        self.actions.append(action)
        return action

    def _refuse_if_full(self, parts: Sequence[object], noun: str) -> None:
        if len(parts) >= MOST_PARTS:
            raise Malformed(f"{cited(self.name)} has more than {MOST_PARTS} {noun}.")

    def attacks(self) -> list[NamedAction]:
        return [action for action in self.actions if action.attack is not None and action.kind == "action"]

    def _with_borrowed_numbers(self, action: NamedAction) -> NamedAction:
        """Give an action that only "makes a tail attack" the numbers of that attack."""
        is_bare = action.kind != "action" and action.attack is None and action.dc is None
        found = _ONE_ATTACK.search(action.text) if is_bare else None
        attack = named_in(found[1], self.attacks()) if found else None
        if attack is None:
            return action
        return action.but(attack=attack.attack, damage=attack.damage, dc=attack.dc, save=attack.save)

    def _multiattack(self) -> tuple[str, ...]:
        if not self._multiattack_text:
            return self.multiattack
        traits = " ".join(trait.text for trait in self.traits)
        made = read_multiattack(self._multiattack_text, self.attacks(), traits) or self.multiattack
        if not made:
            self.report.say("The multiattack could not be read, and is kept as text.", self.name)
        return made

    def _plain_attack(self, multiattack: tuple[str, ...]) -> tuple[int, str, int]:
        """Give the bonus, damage and number of the attack that stands for all, where there can be but one."""
        attacks = self.attacks()
        most_made = max(attacks, key=lambda action: multiattack.count(action.name), default=None)
        if most_made:
            damage = "+".join(str(part.dice) for part in most_made.damage[:4])
            return most_made.attack or 0, cells.damage(damage) or "0", len(multiattack) or 1
        if self.lists_actions and self.damage is None:
            if any("to hit" in action.text or "Attack" in action.text for action in self.actions):
                self.report.say("No attack could be read, so its actions are text.", self.name)
            return 0, "0", 0
        if self.attack is None:
            self.report.default("attack bonus", self.name)
        if self.damage is None:
            self.report.default("damage", self.name)
        return self.attack or 0, self.damage or "d6", self.attack_count

    def monster(self) -> GenericMonster:
        """Make the entry, and report each default that stands in."""
        plain = GenericMonster(name=self.name)
        if self.hp is None:
            self.report.default("hit points", self.name)
        if self.defense is None:
            self.report.default("defense", self.name)
        if max(len(self.saves), len(self.skills)) > MOST_PARTS:
            raise Malformed(f"{cited(self.name)} has more than {MOST_PARTS} saves or skills.")
        legendary = self.legendary
        if legendary is None and any(action.kind == "legendary" for action in self.actions):
            legendary = _USUAL_LEGENDARY
            self.report.default(f"number of legendary actions ({legendary})", self.name)
        multiattack = self._multiattack()
        attack, damage, attacks = self._plain_attack(multiattack)
        hp = read_hit_points(self.hp).dice if self.hp else str(plain.hp)
        return plain.but(
            about=one_line(self.about),
            hp=int(hp) if hp.isdecimal() else hp,
            defense=plain.defense if self.defense is None else self.defense,
            init_bonus=self.dexterity_bonus() if self.init_bonus is None else self.init_bonus,
            attack=attack,
            damage=damage,
            attacks=attacks,
            actions=tuple(map(self._with_borrowed_numbers, self.actions)),
            multiattack=multiattack,
            legendary=legendary or 0,
            abilities=self.abilities,
            saves=self.saves,
            skills=self.skills,
            traits=tuple(self.traits),
            counters=tuple(self._counters.values()),
            **self._defences,
        )

    def dexterity_bonus(self) -> int:
        return (self.abilities.get("dex", 10) - 10) // 2
