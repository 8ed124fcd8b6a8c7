"""The list on which a sorcerer ticks all the spells to store at one sitting."""

from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from engine.empress.content import EmpressContent
from engine.empress.magic import foci, spellbook
from engine.empress.state import EmpressTable
from engine.refusal import Refusal
from engine.words import counted
from saves.session import Session
from tui.dialogs.menu import Ticks
from tui.widgets.paint import short


class SpellsToStore(Ticks):
    """It stays open, with its ticks, while the spells would not fit."""

    def __init__(self, session: Session[EmpressTable, EmpressContent], offer: Offer) -> None:
        table = session.table
        who = next(who for who in table.roster() if who.name == offer.given["who"])
        sorceries = [known for known in who.spells if spellbook.is_sorcery(table.rules, known)]
        sorceries.sort(key=spellbook.slots)
        kinds = {known.spell.name: f"{counted(spellbook.slots(known), 'slot')} each" for known in sorceries}
        free = sum(foci.free_slots(who, focus) for focus in who.foci)
        heading = f"{short(who.name)} has {counted(free, 'free slot')}"
        super().__init__(heading, list(kinds), (), least=1, kinds=kinds, repeats=True)
        self._session = session
        self._name_of_caster = who.name

    def line_for(self, spells: list[str]) -> str:
        return spell("store", self._name_of_caster, spells, wait="no")

    def close(self, result: list[str] | None) -> None:
        try:
            if result:
                self._session.validate(self.line_for(result))
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            super().close(result)
