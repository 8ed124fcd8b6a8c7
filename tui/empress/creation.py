"""Guided creation. Nothing reaches the table until the last step, which is one command."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from engine.core.commands.grammar import spell
from engine.core.text import checked, name_from
from engine.empress.character import derived
from engine.empress.character.choices import still_open
from engine.empress.character.levels import FIRST_FOCUS, TOP_LEVEL
from engine.empress.character.random_character import fresh_name, roll_scores, surprised
from engine.empress.combat.attack_roll import merit
from engine.empress.content import ABILITIES, SAVES, Quirk
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, EmpressTable, Score
from engine.refusal import Illegal
from engine.words import counted, in_letters
from saves.session import Reply, Session
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu
from tui.empress.class_steps import ClassSteps
from tui.screens.page import Page
from tui.tracker.stepping import Option, tally
from tui.widgets.keybar import key


class CreationPage(ClassSteps):
    BINDINGS = [
        key("s,exclamation_mark", "surprise", "surprise me", "Surprise me: a whole character at random")
    ]

    def __init__(self, session: Session[EmpressTable], table_page: Callable[[str], Page]) -> None:
        super().__init__(session, table_page)
        self._candidates: list[dict[str, int]] = []
        self._roll(drop_lowest=False)
        self.put("class", next(iter(self.table.rules.classes)))
        self._start = self.draft.options()
        self._stand_in = fresh_name(self.table, self.content, lambda sides: 1)

    def place(self) -> str:
        return "new hero"

    def steps(self) -> Sequence[str]:
        return ["scores", "class", "traits", *self.class_steps(), "gear"]

    def command(self, options: dict[str, Any]) -> str:
        return spell("pc", self._stand_in, **options)

    def made_by(self, after: EmpressTable) -> Adventurer:
        who: Adventurer = after.roster()[-1]
        picked = self.content.marks.get(self.draft.values.get("mark", ""))
        kept = tuple(
            one for one in who.quirks if one.sort == "trait" or (picked and one.quirk.name == picked.name)
        )
        return who.but(
            quirks=kept, abilities={one: Score(who.abilities[one].score) for one in ABILITIES}, effects={}
        )

    def base(self) -> Adventurer:
        tried = self.tried(self.command(self.basics()))
        if isinstance(tried, str):
            tried = self.tried(self.command(self.basics() | {"traits": None, "gear": None}))
        if isinstance(tried, str):
            raise Illegal(tried)
        return tried

    def faults(self) -> dict[str, str]:
        tried = self.tried(self.command(self.basics()))
        return {"traits": tried} if isinstance(tried, str) else super().faults()

    def title_of(self, step: str) -> str:
        traits = f"Up to {self.table.rules.most_traits} traits, or none"
        return {"scores": "Pick a candidate", "traits": traits, "gear": "Take what the GM allows"}.get(
            step
        ) or super().title_of(step)

    def _roll(self, drop_lowest: bool) -> None:
        self._candidates = [
            roll_scores(self.session.roller, drop_lowest) for _ in range(self.table.rules.funnel)
        ]
        self._candidates.sort(
            key=lambda scores: -sum(derived.modifier_of(self.table.rules, scores[one]) for one in SAVES)
        )
        self.draft.values |= self._candidates[0]

    def _own(self, scores: dict[str, int]) -> None:
        self._candidates = [
            *(one for one in self._candidates[: self.table.rules.funnel] if one != scores),
            scores,
        ]
        self.draft.values |= scores
        self.rows.cursor = len(self._candidates) - 1
        self.show()

    def _type_scores(self) -> None:
        fields = [Field(one, one.title(), str(self.draft.values[one]), required=True) for one in ABILITIES]

        def typed(values: Values) -> dict[str, int]:
            ctx, options = self.session.context(), self.session.game.verbs["pc"].options
            return {
                one: options[one].kind.value(score.strip(), ctx.scope(self.table))
                for one, score in values.items()
            }

        self.ask(Form("Scores", fields, typed), self._own)

    def _swap_scores(self) -> None:
        scores: dict[str, int] = {one: self.draft.values[one] for one in ABILITIES}
        fields = [
            Field(name, name, one, choices=SAVES, required=True)
            for name, one in (("Swap", SAVES[0]), ("With", SAVES[1]))
        ]

        def swapped(values: Values) -> dict[str, int]:
            return scores | {values["Swap"]: scores[values["With"]], values["With"]: scores[values["Swap"]]}

        self.ask(Form("Assign scores", fields, swapped), self._own)

    def _scores(self) -> list[Option]:
        def candidate(scores: dict[str, int]) -> Option:
            modifiers = {one: derived.modifier_of(self.table.rules, scores[one]) for one in SAVES}
            about = ", ".join(f"{one.title()} {scores[one]} ({by:+})" for one, by in modifiers.items())
            label = " ".join(f"{one[0].upper()}{scores[one]:<2}" for one in ABILITIES)
            taken = scores.items() <= self.draft.values.items()
            about += f", Luck {scores['luck']}. The number at the right is the sum of the modifiers."
            return Option(
                label,
                f"{sum(modifiers.values()):+}",
                about,
                taken,
                lambda by: self.draft.values.update(scores),
                alone=True,
            )

        ways: list[tuple[str, str, Callable[[], None]]] = [
            (
                f"Roll {in_letters(self.table.rules.funnel)} more",
                "3d6 in order, and 2d6 for Luck. It is for the GM to allow.",
                partial(self._roll, False),
            ),
            ("Roll 4d6, drop the lowest", "A kinder method, if the GM allows it.", partial(self._roll, True)),
            (
                "Assign: swap two scores…",
                "Put the chosen candidate's rolls where you want them.",
                self._swap_scores,
            ),
            ("Type scores…", "From real dice, or points that you have shared out.", self._type_scores),
        ]

        def way(label: str, about: str, do: Callable[[], None]) -> Option:
            return Option(label, "", about, None, lambda by: do(), alone=True)

        return [*map(candidate, self._candidates), *(way(*one) for one in ways)]

    def _class(self) -> list[Option]:
        level = self.draft.values.get("level", 1)

        def change(by: int) -> None:
            self.put("level", max(1, min(level + by, TOP_LEVEL)))

        about = "A replacement can start higher. The choices of the later levels stay open on the sheet."
        return [*super()._class(), Option("Starting level", str(level), about, None, change, counts=True)]

    def _traits(self) -> list[Option]:
        chosen, base = self.draft["traits"], self.base()
        full = f"You have {len(chosen)}. Take one off first." * (len(chosen) >= self.table.rules.most_traits)
        after = base.level + 1
        xp = (
            f" Level {after} now takes {derived.xp_needed(self.table, base, after)} XP; "
            f"each trait level adds {self.table.rules.trait_xp * after}."
        )

        def option(key: str, trait: Quirk) -> Option:
            held = next((one for one in chosen if one.partition(":")[0] == key), "")
            change = (
                partial(tally, chosen, held or key)
                if held or not trait.asks
                else lambda by: self._ask_for(key, trait)
            )
            detail = held.partition(":")[2]
            return Option(
                trait.name + f": {detail}" * bool(detail),
                f"{trait.level:+}",
                trait.about + xp,
                bool(held),
                change,
                full * (not held),
            )

        return [option(key, trait) for key, trait in self.content.traits.items()]

    def _ask_for(self, key: str, trait: Quirk) -> None:
        def answered(detail: str) -> None:
            self.draft["traits"].append(f"{key}:{detail}")
            self.show()

        if trait.asks == "situation":
            field = Field("situation", "In which situation", hint="such as poison", required=True)
            self.ask(Form(trait.name, [field], lambda values: name_from(values["situation"])), answered)
            return
        spells = [one for one in self.content.spells.values() if one.level <= trait.perks.get("spell", 1)]
        entries = spells if trait.asks == "spell" else self.content.skills.values()
        self.ask(
            Menu(f"{trait.name}: which {trait.asks}?", [Item(one.name, one.name) for one in entries]),
            answered,
        )

    def _magic(self) -> list[Option]:
        if not (self.calling and self.calling.magic == "sorcery"):
            return super()._magic()
        name = self.draft.values.setdefault("focus", FIRST_FOCUS)
        about = "Something carved with runes, in which spells are stored for later."
        return [
            Option(
                "Focus…", name, about, None, lambda by: self.type_in("focus", "What the focus is"), alone=True
            ),
            *super()._magic(),
        ]

    def _gear(self) -> list[Option]:
        tried, chosen = self.tried(self.line(sound=True)), self.draft["gear"]
        who = self.base() if isinstance(tried, str) else tried
        armed = {
            key: derived.proficient(who, one)
            for key, one in self.content.goods().items()
            if one.kind in ("weapon", "shield")
        }
        funds = Option(
            "Silver",
            str(who.counters["silver"].count),
            "Starting funds. The game lists no prices.",
            None,
            self._change_funds,
            counts=True,
        )
        goods = sorted(
            self.content.goods().items(),
            key=lambda pair: ({True: 0, None: 1, False: 2}[armed.get(pair[0])], pair[1].improvised),
        )
        notes = {True: " ★ They are proficient.", False: " They are not proficient.", None: ""}
        return [
            *(
                Option(
                    one.name.capitalize(),
                    "★ " * bool(armed.get(key)) + (one.damage or f"AC {one.ac}" * bool(one.ac)),
                    f"{one.about} {facts(one)}{'.' * bool(facts(one))}{notes[armed.get(key)]}".strip(),
                    chosen.count(key),
                    partial(self._change_gear, who, key),
                    counts=True,
                )
                for key, one in goods
            ),
            funds,
        ]

    def _change_gear(self, who: Adventurer, key: str, by: int) -> None:
        """The best goes first, since the first of each kind is the one in use."""
        chosen, goods = self.draft["gear"], self.content.goods()
        tally(chosen, key, by)
        shielded = any(goods[one].kind == "shield" for one in chosen)
        chosen.sort(key=lambda one: merit(who, goods[one], shielded), reverse=True)

    def _change_funds(self, by: int) -> None:
        self.put("funds", max(0, self.base().counters["silver"].count + 10 * by))

    def hit_points(self) -> str:
        assert self.calling
        level, by = self.base().level, derived.modifier(self.table.rules, self.base(), "toughness").value
        return f"{level if level > 1 else ''}d{self.calling.hit_die}{by * level:+}".removesuffix("+0")

    def untouched(self) -> bool:
        return self.draft.options() == self._start

    def action_surprise(self) -> None:
        self.draft = surprised(self.table, self.content, self.session.roller)
        self._own({one: self.draft.values[one] for one in ABILITIES})
        self.surprised()

    def finish(self) -> None:
        def named(values: Values) -> str:
            line = spell("pc", name_from(values["name"])) + self.line().removeprefix(self.command({}))
            line += f" {spell('', player=checked(values['player']).strip() or None).strip()}"
            self.session.validate(line)
            return line.strip()

        fields = [
            Field("name", "Name", self.draft.name, required=True),
            Field("player", "Player", hint="optional"),
        ]
        made = self.tried(self.line())
        left = "" if isinstance(made, str) else "; ".join(still_open(self.table, made).values())
        later = [f"{left} (A)"] * bool(left)
        later += [f"{counted(self.spells_left(), 'spell level')} (C)"] * (self.spells_left() > 0)
        about = f"Left to choose later: {'; '.join(later)}." * bool(later)
        self.ask(Form("Last: a name", fields, named, about), self.send)

    def played(self, reply: Reply, before: EmpressTable) -> None:
        self._tried.clear()
        self._stand_in = fresh_name(self.table, self.content, lambda sides: 1)
        if self.table.arrivals > before.arrivals:
            self.go(self.table_page(str(self.table.arrivals)))
        else:
            super().played(reply, before)
