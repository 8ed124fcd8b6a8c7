"""What an import would do, found by running it on a copy of the table."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import convert

from content.checking import abridged
from engine.core.events import Shelved
from engine.core.table import Character, Table
from engine.dice.source import Dice, Given
from engine.refusal import Malformed, Refusal
from engine.tracker.game import Tracker
from engine.tracker.roster.verbs import bring_in
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Group, Monster
from engine.tracker.views.card import Figure, Move
from engine.words import counted, listed
from saves.exchange.adventure_checks import check_adventure
from saves.exchange.importing import Source
from saves.exchange.report import Report
from saves.exchange.spreadsheets.columns import roles_of
from saves.session import Session

TOO_MANY = "So many belong in your bestiary, from which add brings them as they are needed."


class Sample(NamedTuple):
    """One newcomer's card. Each of the `moves` and `texts` has a label."""

    name: str
    about: str
    figures: list[Figure]
    scores: list[Figure]
    moves: list[tuple[str, str]]
    texts: list[tuple[str, str]]


class Preview:
    """Tries an import. If it would be refused, the `fault` says why, and nobody is listed."""

    def __init__(self, session: Session, source: Source, to_bestiary: bool) -> None:
        self.source = source
        self.to_bestiary = to_bestiary
        self.fault = ""
        self._game = session.game
        random = Random(0)
        # The table's own dice are left alone, so that a preview changes no roll.
        self._ctx = replace(session.context(), dice=Dice(lambda sides: random.randint(1, sides), Given()))
        self._table: Table = session.table
        self._newcomers: list[Character | Shelved] = []
        report = Report()
        try:
            self._table, events = source.outcome(to_bestiary, report, session.table, self._ctx)
            self._newcomers += [event for event in events if isinstance(event, Shelved)]
            self._newcomers += [who for who in self._table.roster() if who.id not in session.table.characters]
        except Refusal as refusal:
            self.fault = str(refusal)
        self.names = [newcomer.name for newcomer in self._newcomers]
        self.defaults = [] if self.fault else report.defaults()
        self.remarks = [] if self.fault else [*abridged(report.readings()), *self._ctx.remarks]
        if replaced := [new.name for new in self._newcomers if isinstance(new, Shelved) and new.before]:
            self.remarks.insert(0, f"This replaces your bestiary's {listed(replaced, most=5)}.")

    def found(self) -> str:
        noun = "row" if self.source.layout else "creature"
        return f"{self.source.kind[0].upper()}{self.source.kind[1:]}: {counted(self.source.size, noun)}"

    def destination(self) -> str:
        return "your bestiary" if self.to_bestiary else "the table"

    def summary(self) -> str:
        return f"Imported {listed(self.names, most=3)} from {self.source.file} to {self.destination()}."

    def sample(self, index: int) -> Sample:
        """Make the card of a newcomer, by their place in `names`."""
        newcomer = self._newcomers[index]
        if not isinstance(self._game, Tracker):
            assert isinstance(newcomer, Character)
            printed = self._game.printed(self._table, self._ctx, newcomer)
            return Sample(newcomer.name, "", [], [], [], [(line.label, line.value) for line in printed])
        scene = self._game.scene(self._table, replace(self._ctx, remarks=[]))
        if not isinstance(newcomer, Shelved):
            assert isinstance(newcomer, Combatant)
            return _sample_of(scene, newcomer)
        monster = convert(newcomer.after, self._game.monster_type)
        assert isinstance(monster, Monster)
        try:
            (who,) = bring_in(scene, Group(monster))
        except Refusal as refusal:
            return Sample(monster.name, str(refusal), [], [], [], [])
        sample = _sample_of(scene, who)._replace(name=monster.name)
        if ("Note", monster.about) in sample.texts:
            sample.texts.remove(("Note", monster.about))
        if not str(monster.hp).isdecimal():
            sample.texts.insert(0, ("Hit points", f"{monster.hp}, rolled for each"))
        return sample._replace(about=monster.about or sample.about)

    def words(self) -> str:
        """Say all of it as plain text."""
        lines = [f"{self.source.file}. {self.found()}."]
        if self.source.layout:
            roles = roles_of(self._game)
            columns = self.source.layout.columns
            width = min(30, max((len(column.heading) for column in columns), default=0))
            lines += ["", "Columns (--column HEADING=MEANING reads one another way):"]
            for column in columns:
                role = column.role or "no heading"
                lines.append(f"  {column.heading:{width}}  {role:14}  {roles.get(role, '')}".rstrip())
        if self.fault:
            return "\n".join([*lines, "", self.fault])
        lines += ["", *_sample_lines(self.sample(0)), "", *self.defaults, *self.remarks]
        lines.append(f"{listed(self.names, most=5)} would go to {self.destination()}. Nothing was changed.")
        if self.source.suits_bestiary(self._game) and not self.to_bestiary:
            lines.append(f"{TOO_MANY} Give --bestiary.")
        return "\n".join(lines)


def _sample_of(scene: Scene, who: Combatant) -> Sample:
    views = scene.game.views
    card = views.card(scene, who)
    figures = [
        Figure("Hit points", "HP", who.max_hp),
        Figure(views.defense_titles[0], "", views.defense(scene, who)),
    ]
    texts = [(label, words) for label, words in card.glance if label != "Traits"]
    for note in who.notes:
        label, colon, rest = note.text.partition(": ")
        texts.append((label, rest) if colon else ("Note", note.text))
    traits = [(part.name, part.text) for part in card.block if part.section == "Traits"]
    texts += [trait for trait in traits if trait not in texts]
    moves = [(move.name, _facts(move)) for move in card.moves]
    return Sample(who.name, card.about, figures, card.scores, moves, texts)


def _facts(move: Move[Combatant]) -> str:
    bonus = "" if move.bonus is None else f"{move.bonus:+}"
    dc = "" if move.dc is None else f"DC {move.dc}"
    return " · ".join(filter(None, [bonus, dc, move.effect, move.cost]))


def _sample_lines(sample: Sample) -> list[str]:
    numbers = ", ".join(f"{figure.label} {figure.value}" for figure in (*sample.figures, *sample.scores))
    lines = [sample.about, numbers, *(f"{label}: {text}" for label, text in (*sample.moves, *sample.texts))]
    return [sample.name, *(f"  {line}" for line in lines if line)]


def of_adventure(session: Session, path: Path) -> str:
    if not isinstance(session.game, Tracker):
        raise Malformed(f"An adventure is for the GM's table, not for {session.game.title}.")
    faults, summary = check_adventure(path, session.game.id)
    return "\n".join([*map(str, faults), summary, "Nothing was changed."])
