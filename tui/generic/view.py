"""The GM's table for any system."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from textual.content import Content

from engine.core.check import Check
from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from engine.generic.combat.repertoire import action_choices
from engine.generic.combat.routines import usual_routine
from engine.generic.options.dying import is_dead
from engine.generic.sheet.chances import chance_to_fell, strike_outcomes
from engine.generic.sheet.experience import xp_of
from engine.generic.state import Creature, GenericContent, GenericScene, GenericTable
from engine.tracker.scene import Scene
from engine.words import counted
from saves.session import Session
from tui.art.parts import LABEL, whole_percent
from tui.generic import suggestions as typed_words
from tui.odds import check_of
from tui.screens.page import Page
from tui.tracker import suggestions
from tui.tracker.page import PlayPage, watch_page
from tui.tracker.reminders import left_off
from tui.tracker.suggestions import LONG_LIST_ROWS
from tui.widgets.keybar import key
from tui.widgets.paint import Part, short

__all__ = ["first_page", "watch_page"]


def _stakes(
    scene: GenericScene,
    attackers: Sequence[Creature],
    targets: Sequence[Creature],
    offer: Offer,
    check: Check,
) -> Part:
    """Give the chance to kill, which is exact only for one attacker and a standing target, and their hp."""
    target = next(target for target in targets if target.name == offer.given["target"])
    kills = "-"
    if len(attackers) == 1 and target.hp > 0:
        blows = [
            strike_outcomes(scene, attackers[0], action, check) for action in usual_routine(attackers[0])
        ]
        kills = whole_percent(chance_to_fell(target, blows))
    health = f"{target.hp}/{target.max_hp} hp"
    return Content.assemble((" hits", LABEL), (kills.rjust(5), "bold"), (f" kills {health:>10}", LABEL))


def _awards(names: Sequence[str], fallen: Sequence[Creature], text: str) -> list[Offer]:
    """Offer the XP that is typed, or else an even share of what the fallen are worth."""
    note = ""
    if not text:
        worths = [xp for xp in map(xp_of, fallen) if xp is not None]
        if not names or sum(worths) < len(names):
            return []
        text = str(sum(worths) // len(names))
        note = f"a share of {sum(worths):,} for {counted(len(worths), 'fallen foe')}"
        if unknown := len(fallen) - len(worths):
            note += f"; no XP is listed for {unknown} more"
    return [Offer(f"{text} XP each", "count", {"who": names, "name": "XP", "n": f"+{text}"}, note=note)]


class GenericPage(PlayPage[GenericTable, Creature, GenericContent]):
    BINDINGS = [
        key("a", "attack", "attack", "Attack, with the chance against each target"),
        key("c", "use", "action", "Choose a named action, such as a breath on all the marked"),
        key("s", "save", "roll", about="Saving throw, plain or named, or a check"),
        key("C,shift+c", "catch", about="Catch the marked in a blast: each saves against its damage"),
        key("P,shift+p", "award", about="Party: award XP, as a counter"),
    ]
    ACTIONS_ON_SOMEONE = PlayPage.ACTIONS_ON_SOMEONE | {"attack", "save", "award", "use", "catch"}

    @property
    def spare_keys(self) -> tuple[str, ...]:
        is_wanted = self.tall and any(who.actions for who in self.board.characters)
        return super().spare_keys if is_wanted else (*super().spare_keys, "use")

    def sheet_page(self, character_id: str) -> Page:
        from tui.generic.sheet import GenericSheet

        return GenericSheet(self.session, character_id, self.reopened)

    def accept_offer(self, offer: Offer) -> None:
        from tui.generic.forms import form_for_offer

        with self.showing_refusals():
            if form := form_for_offer(self.session, offer, self._marked):
                self.ask(form, self.send)
            else:
                super().accept_offer(offer)

    @property
    def _marked(self) -> list[Creature]:
        return self.board.targets if self.board.marked_ids else []

    def ask_hurt_or_heal(self, heading: str, verb: Literal["hurt", "heal"]) -> None:
        if verb == "heal":
            super().ask_hurt_or_heal(heading, verb)
            return
        targets = self.board.targets
        rows = 4 if any(who.resists or who.immune or who.vulnerable for who in targets) else 1
        hint = "a number, or dice such as 2d6, and any type: 12 fire"
        self.prompt(heading, hint, partial(typed_words.damage, targets), rows)

    def action_effect(self) -> None:
        hint = "a name, then any of: 3 (rounds), 1h, until br, +1, d4, adv, secret"
        suggest = partial(typed_words.effects, self.session.content, self.board.target_names)
        self.prompt(f"Effect on {self.targets_in_words}", hint, suggest, LONG_LIST_ROWS)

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
        if attackers[0].actions:
            self._ask_action(attackers, targets)
            return
        names = [who.name for who in attackers]
        hint = "a target, and any modifier or edge: g2 +2 adv"
        if self.board.selected in targets:
            suggest = partial(typed_words.attacks, names, targets)
        elif any(target.opposes(attackers[0]) for target in targets):
            suggest = partial(typed_words.attacks, names, self._likeliest_first(attackers[0], targets))
        else:
            hint = "an ally's name, or press esc and add a foe: none is here"
            if attackers[0].side == "neutral":
                hint = "a target's name: the neutral then takes the other side"
            suggest = partial(typed_words.attacks_on_named, names, targets)
        heading = f"Attack by {short(', '.join(names), 60)}"
        stakes = partial(_stakes, Scene(self.table, self.session.context()), attackers, targets)
        self.ask(Prompt(self.session, heading, hint, suggest, LONG_LIST_ROWS, stakes), self.send)

    def _ask_action(self, users: Sequence[Creature], targets: Sequence[Creature], action: str = "") -> None:
        from tui.generic.forms import ActionForm

        with self.showing_refusals():
            form = ActionForm(self.session, users, targets, action, self._marked)
            self.ask(form.dialog_for(self.board.selected), self.send)

    def action_use(self) -> None:
        """Open on their first ready action that is no attack, or on a reaction if it is another's turn."""
        who = self.board.caster(lambda who: bool(who.actions))
        if not who.actions:
            self.show_notice(f"{short(who.name)} has no named action. On their sheet, n adds one.")
            return
        is_off_turn = self.table.actor is not None and self.table.actor.id != who.id
        choice = min(
            action_choices(who),
            key=lambda choice: (
                not choice.ready(who),
                (choice.routine[0].kind in ("legendary", "reaction")) != is_off_turn,
                choice.is_attack,
            ),
        )
        others = [other for other in self.board.characters if other.id != who.id and other.is_here]
        others.sort(key=lambda other: (not other.opposes(who), other.hp == 0, other.hidden))
        self._ask_action([who], others, choice.name)

    def action_catch(self) -> None:
        from tui.generic.forms import SaveForm

        self.ask(SaveForm(self.session, self.board.targets).dialog(), self.send)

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
        fallen = [foe for foe in self.table.present("foes") if foe.hp <= 0]
        self.prompt("XP for each hero", "a number", partial(_awards, names, fallen), rows=1)

    def action_save(self) -> None:
        hint = "the difficulty, and any save, modifier or edge: 14 dex +2 adv"
        rollers = self.board.targets
        rows = LONG_LIST_ROWS if any(who.saves or who.abilities or who.skills for who in rollers) else 3
        self.prompt(
            f"Saving throw for {self.targets_in_words}", hint, partial(typed_words.saves, rollers), rows
        )


def first_page(session: Session[GenericTable, GenericContent]) -> Page:
    if session.table.solo:
        from tui.solo.page import solo_page
        from tui.solo.spoiler_free import GamePages

        return solo_page(session, GamePages(lambda: GenericPage(session)))
    return GenericPage(session).show_notice(left_off(session))
