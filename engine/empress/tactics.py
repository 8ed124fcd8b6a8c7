"""How Empress characters fight in a forecast."""

from collections.abc import Iterator, Sequence

from engine.dice.expression import parse
from engine.empress.character.gear import arms
from engine.empress.combat import attacks, loading
from engine.empress.health import medicine, shock
from engine.empress.magic import casting, costs, foci, spellbook
from engine.empress.state import Adventurer, EmpressScene, EmpressTable, KnownSpell
from engine.tracker.tactics import AREA, Action, Tactics, mean, verb_action
from engine.words import listed

RESERVE = 4
"""A mystic keeps this much of each ability."""


def _affordable(table: EmpressTable, who: Adventurer, known: KnownSpell) -> bool:
    if spellbook.is_sorcery(table.rules, known):
        return bool(foci.holding(who, known.key))
    price = costs.for_a_mystic(table.rules, who, known)
    return not price.mark and all(who.current(one) - price.points >= RESERVE for one in price.abilities)


def _used(known: KnownSpell) -> bool:
    spell = known.spell
    return not spell.delay and bool(spell.damage or spell.regains or spell.heals or spell.stabilises)


class EmpressTactics(Tactics[EmpressScene, Adventurer]):
    STATED = (
        "First the party faces the foes' worst shock. Each then stabilises a dying friend, "
        "by spell or Medicine; or "
        "heals one under half their hit points; or casts their strongest damage spell, which catches "
        f"{AREA} if a save halves it; or attacks with what is in hand. Sorcerers cast what is stored, "
        "and mystics "
        f"keep {RESERVE} of each ability."
    )

    def opening(self, scene: EmpressScene) -> None:
        table = scene.table
        dc = max(
            (
                one.block.shock
                for one in table.present("foes")
                if one.block and one.id not in self.already_fighting
            ),
            default=0,
        )
        party = [one for one in table.present("party") if one.able]
        if dc:
            shock.shock(scene, party, dc=dc)

    def actions(
        self, scene: EmpressScene, who: Adventurer, foes: Sequence[Adventurer]
    ) -> Iterator[Action[EmpressScene]]:
        table = scene.table
        friends = (
            [
                one
                for one in table.characters.values()
                if one.side == who.side and one is not who and not one.lost
            ]
            if who.pc
            else []
        )
        played = (spellbook.as_played(table, one) for one in who.spells)
        book = [one for one in played if _used(one) and _affordable(table, who, one)]

        def cast_(known: KnownSpell, targets: Sequence[Adventurer]) -> Action[EmpressScene]:
            return verb_action(casting.cast, who, known.key, list(targets), as_=known.calling)

        for patient in (one for one in friends if one.crises and one.status == "critical"):
            yield from (cast_(one, [patient]) for one in book if one.spell.stabilises)
            yield verb_action(medicine.stabilise, who, patient)
        if book:
            hurt = [one for one in friends if 2 * one.hp < one.max_hp and one.able and not one.sitting_out]
            for patient in sorted(hurt, key=lambda one: one.hp)[:1]:
                yield from (cast_(one, [patient]) for one in book if one.spell.regains or one.spell.heals)
            blasts = sorted(
                (one for one in book if one.spell.damage), key=lambda one: -mean(parse(one.spell.damage))
            )
            yield from (cast_(one, foes[: AREA if one.spell.half else 1]) for one in blasts)
        yield verb_action(attacks.attack, [who], [foes[0]])
        for arm in arms(table.rules, who):
            if arm.item and not arm.gear.load:
                yield verb_action(attacks.attack, [who], [foes[0]], with_=arm.name)
        yield verb_action(loading.load, who)

    def has_acted(self, scene: EmpressScene, who: Adventurer) -> bool:
        table = scene.table
        return table.fight is not None and who.spent == table.fight.round

    def is_dead(self, who: Adventurer) -> bool:
        return bool(who.lost)

    def unmodelled(self) -> Iterator[str]:
        yield "Luck, feats, stances, cantrips and blood casting"
        for who in self.start.table.present():
            played = (spellbook.as_played(self.start.table, one) for one in who.spells)
            unused = [one.spell.name for one in played if not _used(one)]
            unused += [one.quirk.name for one in who.quirks if one.quirk.judged or one.quirk.edges]
            if unused:
                yield f"{who.kind}'s {listed(unused)}"
