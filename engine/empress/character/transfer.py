"""Exporting an Empress character from one table, and importing them to another."""

from msgspec import Struct

from engine.empress.character.derived import TOP_SKILL
from engine.empress.character.levels import TOP_LEVEL
from engine.empress.character.quirks import MOST_QUIRKS
from engine.empress.character.work import MOST_WORKS
from engine.empress.content import ABILITIES, Rules
from engine.empress.magic.spellbook import with_gm_changes
from engine.empress.magic.stored import Work
from engine.empress.state import (
    MOST_LEARNED,
    ActiveAilment,
    Adventurer,
    Belonging,
    EmpressTable,
    HeldQuirk,
    Score,
)
from engine.tracker.lasting import Lasting
from engine.tracker.roster.transfer import too_many
from engine.tracker.time.durations import DAY
from engine.tracker.time.stored import Effect
from engine.words import listed

NEVER = 0
"""The time stored for something that is not due at all."""


def portable(table: EmpressTable, who: Adventurer) -> Adventurer:
    """Cut a character's ties to their table. Work that involves anyone else stays behind."""
    spells = tuple(with_gm_changes(table, known) for known in who.spells)
    works = tuple(work for work in who.works if _involved(work) <= {who.id})
    effects = {key: _without_caster(effect) for key, effect in who.effects.items()}
    return who.out_of_fight().but(spells=spells, works=works, effects=effects, regard={})


def _without_caster(effect: Effect) -> Effect:
    """Return an effect that no longer hangs on its spell's caster, whose id means another at a new table."""
    if effect.spell is None:
        return effect
    return effect.but(spell=effect.spell.but(caster="", concentration=False, keeps_up=False))


def _involved(work: Work) -> set[str]:
    ids = set(work.others)
    if work.casting:
        ids.update(work.casting.targets)
    return ids


class Arrival(Struct, frozen=True):
    """A character's id at their new table, and its `clock`, which is `shift` seconds ahead of their own."""

    key: str
    shift: int
    clock: int

    def fit(self, who: Adventurer) -> Adventurer:
        """Move every time that a character carries onto the new table's clock."""
        hurt_at = 0
        if who.hp < who.max_hp:
            hurt_at = max(who.hurt_at + self.shift, self.clock - DAY + 1)
        return who.but(
            abilities={ability: self._fit_score(score) for ability, score in who.abilities.items()},
            quirks=tuple(self._fit_quirk(held) for held in who.quirks),
            items={key: self._fit_item(item) for key, item in who.items.items()},
            courses={key: self._fit_ailment(active) for key, active in who.courses.items()},
            works=tuple(self._fit_work(work) for work in who.works),
            studies={key: study.but(next=study.next + self.shift) for key, study in who.studies.items()},
            bans={key: until + self.shift for key, until in who.bans.items()},
            # A file that was edited by hand may have a crisis with no time for its next test.
            next_test=self._due(who.next_test or len(who.crises)),
            hurt_at=hurt_at,
            tended_until=self._due(who.tended_until),
            aided_at=-1,
            regard={},
        )

    def _due(self, time: int) -> int:
        """Move a time at which something falls due, but never into the past."""
        if time == NEVER:
            return NEVER
        return max(time + self.shift, self.clock, 1)

    def _fit_score(self, score: Score) -> Score:
        # Harm with no time for its recovery would never heal, so its points stand in as an early time.
        rests = self._due(score.rests or score.fatigue)
        heals = self._due(score.heals or score.damage)
        return score.but(rests=rests, heals=heals)

    def _fit_quirk(self, held: HeldQuirk) -> HeldQuirk:
        due = self._due(held.due) if held.quirk.trial else NEVER
        return held.but(
            due=due, duty_due=self._due(held.duty_due), burns=self._due(held.burns), rots=self._due(held.rots)
        )

    def _fit_item(self, item: Belonging) -> Belonging:
        return item.but(loaded_at=item.loaded_at + self.shift) if item.shots else item

    def _fit_ailment(self, active: ActiveAilment) -> ActiveAilment:
        return active.but(next=self._due(active.next), since=active.since + self.shift)

    def _fit_work(self, work: Work) -> Work:
        # Any id in work that came along is their own old one.
        if work.casting:
            targets = tuple(self.key for _ in work.casting.targets)
            work = work.but(casting=work.casting.but(targets=targets))
        others = tuple(self.key for _ in work.others)
        return work.but(ends=self._due(work.ends), attended=False, others=others)


def faults(rules: Rules, who: Adventurer) -> dict[str, str]:
    """Say what is wrong with an imported character, by the name of the field."""
    found = {}
    if who.abilities.keys() != set(ABILITIES):
        found["abilities"] = "It takes all five."
    if not _class_names(who) <= rules.classes.keys():
        found["levels"] = f"The classes are {listed(rules.classes)}."
    if any(level > TOP_SKILL for level in who.skills.values()):
        found["skills"] = f"A level is at most {TOP_SKILL}."
    for ability, score in who.abilities.items():
        if min(score.fatigue, score.damage, score.loss) < 0:
            found[f"abilities.{ability}"] = "Fatigue, damage and loss cannot be negative."
    for field, number in {"played": who.played, "unclean": who.unclean}.items():
        if number < 0:
            found[field] = "It cannot be negative."
    if not all(_has_its_subject(work) for work in who.works):
        found["works"] = "One lacks what it works on."
    if any(_lacks_steps(active) for active in who.courses.values()):
        found["courses"] = "A poison at work needs steps."
    if any(_has_unrolled_amount(does) for _, does in who.lasting):
        found["effects"] = "The amounts of an effect that is on someone must be numbers, and not dice."
    found |= too_many(who, levels=TOP_LEVEL, quirks=MOST_QUIRKS, works=MOST_WORKS)
    found |= too_many(who, studies=MOST_LEARNED, tongues=MOST_LEARNED, specializations=MOST_LEARNED)
    return found


def _has_unrolled_amount(does: Lasting) -> bool:
    amounts = (does.temp_hp, does.pool, does.doubles, *(modifier.by for modifier in does.modifiers))
    return not all(isinstance(amount, int) for amount in amounts)


def _class_names(who: Adventurer) -> set[str]:
    names = set(who.open.raises)
    names.update(level.calling for level in who.levels)
    names.update(known.calling for known in who.spells)
    return names


def _has_its_subject(work: Work) -> bool:
    match work.task:
        case "store" | "learn" | "cast" | "mend":
            return work.casting is not None
        case "hex":
            return work.hex is not None
        case "focus" | "cleanse":
            return work.title != ""


def _lacks_steps(active: ActiveAilment) -> bool:
    return active.next != NEVER and active.ailment.kind != "disease" and active.steps < 1
