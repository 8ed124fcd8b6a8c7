"""The GM's table for any system."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from engine.core.check import Check
from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from engine.generic.card import chance_to_fell
from engine.generic.options.dying import is_dead
from engine.generic.state import Creature, GenericContent, GenericTable
from saves.session import Session
from tui.art.parts import LABEL, whole_percent
from tui.odds import check_of
from tui.screens.page import Page
from tui.tracker import suggestions
from tui.tracker.page import PlayPage, watch_page
from tui.tracker.reminders import left_off
from tui.tracker.suggestions import LONG_LIST_ROWS, MODIFIER, Typed
from tui.widgets.keybar import key
from tui.widgets.paint import Part, short
from tui.widgets.search import Fit, fit_of

__all__ = ["first_page", "watch_page"]

_USUAL_DIFFICULTIES = ("10", "15", "20")


def _attacks(attackers: Sequence[str], targets: Sequence[Creature], text: str) -> list[Offer]:
    typed = Typed(text)
    modifier = typed.take(MODIFIER)
    wanted = " ".join(typed.words).lower()

    def fit(target: Creature) -> Fit:
        return Fit.WHOLE if not wanted or wanted == target.label else fit_of(wanted, target.name)

    offers = []
    for target in sorted(targets, key=fit):
        if fit(target) != Fit.NONE:
            given = {"who": attackers, "target": target.name, "mod": modifier}
            offers.append(Offer(target.name, "attack", given, typed=typed.after(), kind=target.side.title()))
    return offers


def _attacks_on_named(attackers: Sequence[str], allies: Sequence[Creature], typed: str) -> list[Offer]:
    """Offer nothing until a name is typed, so that a hasty Enter harms no ally."""
    words = Typed(typed)
    words.take(MODIFIER)
    return _attacks(attackers, allies, typed) if words.words else []


def _stakes(attackers: Sequence[Creature], targets: Sequence[Creature], offer: Offer, check: Check) -> Part:
    """Give the chance to kill, which is exact only for one attacker and a standing target, and their hp."""
    target = next(target for target in targets if target.name == offer.given["target"])
    kills = "-"
    if len(attackers) == 1 and target.hp > 0:
        kills = whole_percent(chance_to_fell(attackers[0], target, check.chance))
    health = f"{target.hp}/{target.max_hp} hp"
    return Content.assemble((" hits", LABEL), (kills.rjust(5), "bold"), (f" kills {health:>9}", LABEL))


def _saves(names: Sequence[str], text: str) -> list[Offer]:
    typed = Typed(text)
    modifier = typed.take(MODIFIER)
    # Any further words go on to the command, which refuses them by name.
    rest = typed.after(*typed.words[1:])
    offers = []
    for difficulty in typed.words[:1] or _USUAL_DIFFICULTIES:
        given = {"who": names, "dc": difficulty, "mod": modifier}
        offers.append(Offer(f"Against {difficulty}", "save", given, typed=rest))
    return offers


def _awards(names: Sequence[str], text: str) -> list[Offer]:
    if not text:
        return []
    return [Offer(f"{text} XP each", "count", {"who": names, "name": "XP", "n": f"+{text}"})]


class GenericPage(PlayPage[GenericTable, Creature, GenericContent]):
    BINDINGS = [
        key("a", "attack", "attack", "Attack, with the chance against each target"),
        key("s", "save", "roll", about="Saving throw"),
        key("P,shift+p", "award", about="Party: award XP, as a counter"),
    ]
    ACTIONS_ON_SOMEONE = PlayPage.ACTIONS_ON_SOMEONE | {"attack", "save", "award"}

    def give_award(self, offer: Offer) -> None:
        """Ask for a number to add. In the counter's own form, a bare number would replace their XP."""

        def suggest(typed: str) -> list[Offer]:
            points = typed.strip().removeprefix("+")
            if not points:
                return []
            return [Offer(f"{points} XP each", offer.verb, {**offer.given, "n": f"+{points}"})]

        self.prompt(f"{offer.title}: {offer.note}", "how much each one gains", suggest, rows=1)

    def wait_offers(self, typed: str) -> list[Offer]:
        offers = suggestions.waits(typed)
        wounded = [who for who in self.table.present("party") if who.hp < who.max_hp and not is_dead(who)]
        if wounded and not typed:
            worst_wound = max(who.max_hp - who.hp for who in wounded)
            given = {"who": [who.name for who in wounded], "amount": worst_wound}
            offers.append(Offer("Heal the party in full", "heal", given, note="takes no time"))
        return offers

    def action_attack(self) -> None:
        from tui.dialogs.prompt import Prompt

        attackers, targets = self.board.attack_pairing()
        names = [who.name for who in attackers]
        hint = "a target, and any modifier: g2 +2"
        if self.board.selected in targets:
            suggest = partial(_attacks, names, targets)
        elif any(target.opposes(attackers[0]) for target in targets):
            suggest = partial(_attacks, names, self._likeliest_first(attackers[0], targets))
        else:
            hint = "an ally's name, or press esc and add a foe: none is here"
            if attackers[0].side == "neutral":
                hint = "a target's name: the neutral then takes the other side"
            suggest = partial(_attacks_on_named, names, targets)
        heading = f"Attack by {short(', '.join(names), 60)}"
        stakes = partial(_stakes, attackers, targets)
        self.ask(Prompt(self.session, heading, hint, suggest, LONG_LIST_ROWS, stakes), self.send)

    def _likeliest_first(self, attacker: Creature, targets: list[Creature]) -> list[Creature]:
        """Bring forward the first standing foe that can be hit."""
        for target in targets:
            if target.opposes(attacker) and target.hp > 0 and not target.hidden:
                check = check_of(self.session, spell("attack", attacker.name, target.name))
                if check and check.chance:
                    return [target, *(other for other in targets if other is not target)]
        return targets

    def action_award(self) -> None:
        names = [who.name for who in self.table.present("party")] or self.board.target_names
        self.prompt("XP for the party", "a number", partial(_awards, names), rows=1)

    def action_save(self) -> None:
        hint = "the difficulty, and any modifier: 14 +2"
        suggest = partial(_saves, self.board.target_names)
        self.prompt(f"Saving throw for {self.targets_in_words}", hint, suggest, rows=3)


def first_page(session: Session[GenericTable, GenericContent]) -> Page:
    if session.table.solo:
        from tui.solo.page import solo_page
        from tui.solo.unspoilt import GamePages

        return solo_page(session, GamePages(GenericPage))
    return GenericPage(session).show_notice(left_off(session))
