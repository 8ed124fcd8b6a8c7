"""Casting, with the cost, difficulty, chance and effect of each level of burn."""

from collections.abc import Iterator, Sequence

from engine.core.text import hyphenated
from engine.wrm.character.derived import able, implements
from engine.wrm.content import Spell
from engine.wrm.magic.casting import burned
from engine.wrm.magic.costs import cost_of
from engine.wrm.magic.spells import Casting
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.dialogs.form import Field, Values
from tui.tracker.odds_form import OddsForm, around, chance, choosing, one_of, row, some_of, switch
from tui.widgets.paint import MUTED, Part, short


class CastForm(OddsForm[WrmTable]):
    VERB = "cast"

    def __init__(self, session: Session[WrmTable], who: Hero, spell: Spell, pointed: Sequence[Hero]) -> None:
        """`pointed` are those that the GM has selected or marked."""
        super().__init__(session)
        self.who, self.spell = who, spell
        self.effects = [str(name) for name, _ in spell.burns]
        self.names = [one.name for one in sorted(self.table.present() or [who], key=self._unlikeliness)]
        fitting = [one for one in pointed if (one.side != who.side) == spell.hostile]
        self.likeliest = [
            one.name for one in fitting if one.id != who.id or not (spell.healing or spell.revives)
        ] or self.names[:1]

    def _unlikeliness(self, one: Hero) -> tuple[bool, bool, int]:
        spell = self.spell
        fit = one.died is None if spell.healing else able(one) != spell.revives
        return (
            (one.side == self.who.side) == spell.hostile,
            not fit,
            (one.hp - one.max_hp) * bool(spell.healing),
        )

    def heading(self) -> str:
        stored = "".join(f", implement (i) {one.mana}" for one, _ in implements(self.who)[:1])
        return f"{short(self.who.name, 12)} casts {self.spell.name} · mana {self.who.mana}{stored}"

    def fields(self) -> Iterator[Field]:
        who, spell = self.who, self.spell
        if spell.targets == 1:
            yield one_of("targets", "Target", self.names, self.likeliest[0])
        elif spell.targets:
            ticked = self.likeliest[: spell.targets]
            yield Field(
                "targets", "Targets (space ticks)", ticked, "", self.names, several=True, required=True
            )
        yield from self._burn_fields()
        if spell.upkeep:
            yield switch("sustain", "Sustain it")
        if any(hyphenated(spell.name) in one.stored for one, _ in implements(who)):
            yield Field("from_", "Paid by", hint="the implement, if it can", choices=("self", "implement"))
        if who.perk("blood_magic"):
            yield Field("blood", "Mana paid in hit points", hint="0")
        if spell.damage and who.perk("spell_surge") and "spell_surge" not in who.used:
            yield switch("surge", "Channel into the damage")
        if spell.cooldown:
            yield Field("gate", "Which gate", hint="its name")
        if not self.table.fight:
            least = self.table.rules.circles[spell.circle - 1].ritual
            yield Field("ritual", "As a ritual, lasting", hint=f"no; or {least} or more")
            yield some_of(
                "helpers",
                "Helpers",
                [name for name in self.names if name != who.name] or self.names,
                "nobody",
            )
        yield Field("mod", "Modifier to the roll", hint="0")

    def _burn_fields(self) -> Iterator[Field]:
        if "flash" in self.effects:
            yield some_of("into", "Burn for", self.effects, "nothing")
            yield some_of("targets", "Dazzled", self.names, "nobody")
        elif self.effects:
            yield one_of("burn", "Levels of mana burn", self._levels())
            for other in self.effects[1:2]:
                yield one_of("second", f"Of those, for {other}", self._levels())

    def _levels(self) -> list[str]:
        return [str(level) for level in range(max(10, min(self.who.mana + 1, 100)))]

    def arguments(self, values: Values) -> Values:
        into = values.get("into", [])
        levels = int(values.get("burn", len(into)))
        if second := min(levels, int(values.get("second", 0))):
            into = [self.effects[0]] * (levels - second) + [self.effects[1]]
        return values | {"who": self.who.name, "spell": self.spell.name, "burn": levels or "", "into": into}

    def odds(self, values: Values) -> Iterator[Part]:
        yield f"  Burn {'Mana':>6}  DL  Chance  Effect", MUTED
        if "burn" not in values:
            yield row(True, self._level(values))
            return
        for level in around(int(values["burn"]), len(self._levels())):
            words = self._level(values | {"burn": str(level)})
            yield choosing("burn", level, row(str(level) == values["burn"], words))

    def _level(self, values: Values) -> str:
        asked, check = self.arguments(values), self.check(values)
        casting = Casting(self.spell, burned(self.spell, asked["burn"] or 0, asked["into"]))
        cost = cost_of(self.table, self.who, casting, values.get("from_"))
        price = f"{cost.spell + cost.armor}i+{cost.personal}" if cost.implement else str(cost.personal)
        price = f"✗{price}" if self.refused(values) else price
        dl = check.against if check else "-"
        return f"{len(casting.burns):>4} {price:>6} {dl:>3} {chance(check):>7}  {casting}"
