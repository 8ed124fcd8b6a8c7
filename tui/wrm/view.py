"""The GM's table and the sheet, with the keys of Warrior, Rogue & Mage."""

from collections.abc import Sequence
from typing import Any, cast

from textual.app import ComposeResult
from textual.content import Content

from engine.core.grammar import spell
from engine.core.text import hyphenated
from engine.core.verb import Offer
from engine.refusal import Illegal
from engine.tracker.state import AnyTable
from engine.wrm import fate
from engine.wrm.derived import title
from engine.wrm.facts import facts
from engine.wrm.goods import price_of
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.dialogs.menu import Item, Menu
from tui.dialogs.prompt import Suggestion
from tui.pages.page import Page
from tui.pages.table import TablePage
from tui.tracker import prompts
from tui.tracker.page import PlayPage, left_off
from tui.tracker.sheet import SheetPage
from tui.tracker.watch import watch_page
from tui.widgets.keybar import key
from tui.widgets.paint import KEY, Painted, cell, clickable, short, text

__all__ = ["first_page", "watch_page"]


class _Rolling(TablePage[AnyTable]):
    """The dialogs that both pages open, and the offer of Fate after a roll."""

    BINDINGS = [key("y", "fate", about="Spend the Fate point that is offered")]
    _hints: Sequence[fate.Hint] = ()

    @property
    def wrm(self) -> Session[WrmTable]:
        return cast(Session[WrmTable], self.session)

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Painted(self._paint_hint, classes="line")

    def show(self) -> None:
        self._hints = fate.hints(self.wrm.table, self.session.context())
        super().show()

    def _paint_hint(self, width: int) -> Content:
        if not self._hints:
            return text()
        more = f" (and {len(self._hints) - 1} more)" * (len(self._hints) > 1)
        return cell(
            clickable(text(("y ", KEY), (self._hints[0].text + more, "bold $warning")), "screen.fate"), width
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._hints) if action == "fate" else super().check_action(action, parameters)

    def action_fate(self) -> None:
        if len(self._hints) == 1:
            self.send(self._hints[0].line)
        elif self._hints:
            self.ask(Menu("Spend Fate", [Item(one.text, one.line) for one in self._hints]), self.send)

    def attack(self, attackers: list[Hero], targets: list[Hero], weapon: str = "") -> None:
        from tui.wrm.dialogs import attack_form

        with self.refusals():
            if not targets:
                raise Illegal("There is nobody to attack. Add a foe first.")
            self.ask(attack_form(self.wrm, attackers, targets, weapon), self.send)

    def cast(self, who: Hero, pointed: Sequence[Hero], name: str = "") -> None:
        from tui.wrm.dialogs import cast_form

        def chosen(key: str) -> None:
            self.ask(cast_form(self.wrm, who, who.spells[key], pointed), self.send)

        book = sorted(who.spells.items(), key=lambda pair: (pair[1].circle, pair[0]))
        if name or len(book) == 1:
            chosen(hyphenated(name) or book[0][0])
        elif book:
            items = [Item(one.name, key, facts(one, self.wrm.table.rules, priced=False)) for key, one in book]
            self.ask(Menu(f"{short(who.name)}'s spell book", items), chosen)
        else:
            self.saying(f"{who.name} knows no spells. Give one with g, or buy one from the sheet.")

    def check(self, rollers: list[Hero], skill: str = "", attribute: str = "") -> None:
        from tui.wrm.dialogs import check_form

        self.ask(check_form(self.wrm, rollers, skill, attribute), self.send)


class WrmSheet(_Rolling, SheetPage):
    BINDINGS = [
        key("a", "attack", "attack", "Attack"),
        key("c", "cast", "cast", "Cast a spell"),
        key("s", "check", "check", "Roll a check"),
        key("dollar_sign", "shop", "buy", "Buy gear or spells", shown="$"),
    ]

    def _foes(self) -> list[Hero]:
        others = [one for one in self.table.present() if one.id != self.who.id]
        return sorted(others, key=lambda one: (one.side == self.who.side, not one.hp))

    def take_up(self, offer: Offer) -> None:
        given = offer.given
        if offer.verb == "attack":
            self.attack([self.who], self._foes(), given["with_"])
        elif offer.verb == "cast":
            self.cast(self.who, (), given["spell"])
        elif offer.verb == "check":
            self.check([self.who], given.get("skill", ""), title(self.wrm.table, given["attribute"]))
        elif offer.verb == "buy":
            self.action_shop()
        elif offer.verb == "advance" and offer.asks:
            self._learn(given["gain"])
        else:
            super().take_up(offer)

    def _learn(self, gain: str) -> None:
        entries = getattr(self.session.context().content, f"{gain}s").values()
        items = [Item(one.name, one.name, one.about) for one in entries if not getattr(one, "racial", False)]
        self.ask(
            Menu(f"A new {gain}", items), lambda name: self.send(spell("advance", self.who.name, gain, name))
        )

    def action_attack(self) -> None:
        self.attack([self.who], self._foes())

    def action_cast(self) -> None:
        self.cast(self.who, ())

    def action_check(self) -> None:
        self.check([self.who])

    def action_shop(self) -> None:
        table = self.wrm.table
        wares = [(one, price_of(table, one)) for one in self.session.context().content.wares().values()]
        items = [
            Item(f"{price:>3}  {one.name}", one.name, facts(one, table.rules, False) or one.about)
            for one, price in wares
            if price
        ]
        self.ask(
            Menu(f"Buy, with {self.who.silver} silver", items),
            lambda name: self.send(spell("buy", self.who.name, name)),
        )


class WrmPage(_Rolling, PlayPage):
    SHEET = WrmSheet
    BINDINGS = [
        key("a", "attack", "attack", "Attack, with the chance against each target"),
        key("A,shift+a", "all_attacks", about="All the attacks of a creature or marked group, at once"),
        key("c", "cast", "cast", "Cast a spell"),
        key("s", "check", "check", "Roll a check, for one or several"),
        key("N,shift+n", "create", "new hero", "Make a character, step by step"),
        key(
            "exclamation_mark",
            "send('surprise')",
            about="Surprise me: a whole character at random",
            shown="!",
        ),
        key("z", "reload", about="Reload"),
    ]
    NEED_SOMEONE = PlayPage.NEED_SOMEONE | {"attack", "all_attacks", "cast", "check", "reload"}

    @property
    def spare_keys(self) -> tuple[str, ...]:
        return (
            (*super().spare_keys, "create", "mark")
            if self.table.fight
            else ("mark", "amount('heal')", "effect")
        )

    def _named(self, names: list[str]) -> list[Hero]:
        return [one for one in self.shown if one.name in names]

    def action_attack(self) -> None:
        attackers, targets = self.attack_pairing()
        self.attack(self._named(attackers), targets)

    def action_all_attacks(self) -> None:
        attackers, targets = self.attack_pairing()
        # Without a dialog, the target must be the one that the GM is pointing at.
        if targets and targets[0] is self.selected:
            self.send(spell("attack", attackers, self.selected.name, **{"with": "all"}))
        else:
            self.attack(self._named(attackers), targets)

    def action_cast(self) -> None:
        actor, selected = self.table.actor, self.selected
        acting = (
            actor and actor.spells and (self.marked or not selected.spells or selected.side != actor.side)
        )
        self.cast(actor if actor and acting else selected, self.targets)

    def action_check(self) -> None:
        self.check(self.targets)

    def action_reload(self) -> None:
        self.send(spell("reload", self.selected.name))

    def action_create(self) -> None:
        from tui.wrm.creation import CreationPage

        self.go(CreationPage(self.wrm, self.return_here()))

    def waits(self, typed: str) -> list[Suggestion]:
        hours = typed if typed.isdigit() else "1"
        thinkers = [one.name for one in self.table.present("party") if one.hp and one.mana < one.max_mana]
        more = [Suggestion(f"Meditate {hours}h", spell("meditate", thinkers, f"{hours}h"))] * bool(thinkers)
        more.append(Suggestion(f"Rest {hours} day{'s' * (hours != '1')}", f"rest {hours}"))
        return prompts.waits(typed) + more * (not typed or typed.isdigit())


def first_page(session: Session[Any]) -> Page:
    return WrmPage(session).saying(left_off(session))
