"""Tells a duel as a tale, a line for each move.

Nothing is stored. Of the lines that fit a moment, the one least heard this evening is told. The evening is
read from history, so a replay gets the same lines.
"""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from itertools import islice
from typing import Annotated, NamedTuple

from engine.astral.apart.entries import mark_of
from engine.astral.apart.naming import DuelVerbs
from engine.astral.content import AstralContent, Voice
from engine.astral.duel.moments import BIG_BLOWS, moments_of_ending, moments_of_move
from engine.astral.events import DuelBegan, DuelEnded, Moved
from engine.astral.ladder.past_duels import after_move, chosen_duel, title_of
from engine.astral.state import AstralContext, Duel, Duelist, Ladder
from engine.astral.traditions import tradition_of
from engine.core.commands.kinds import Whole
from engine.core.commands.power import Power
from engine.core.commands.verb import Answer
from engine.core.events import Unreadable
from engine.core.history import Entry, Past

verb = DuelVerbs()

LINE_WIDTH = 76
LONG_NAME = 14
"""A name counts as no longer than this when lines are chosen to fit, or too few would be left."""
DUELS_REMEMBERED = 20
ENTRIES_REMEMBERED = 600
"""These two bound how much history is read, however long the evening is."""


class Speech(NamedTuple):
    """What one of the computer's rivals says. `speaker` is the wizard's id."""

    speaker: str
    name: str
    words: str

    def __str__(self) -> str:
        return f"{self.name}: “{self.words}”"


class Beat(NamedTuple):
    """The tale of one entry: a duel's start, which is turn 0, a move, or its end."""

    entry: int
    turn: int
    line: str
    speeches: tuple[Speech, ...] = ()


class Teller:
    """Tells one duel. Making one reads the evening's earlier duels, so keep it while the duel lasts."""

    def __init__(self, duel: Duel, table: Ladder, content: AstralContent, past: Past) -> None:
        self._content = content
        earlier = _Telling(table, content, Counter())
        earlier.beats(_evening_before(duel, past))
        self._heard = earlier.heard

    def tell(self, entries: list[Entry], table: Ladder) -> list[Beat]:
        """Tell the duel's entries, given oldest first. There is a beat for each of their `frames_of`."""
        return _Telling(table, self._content, self._heard.copy()).beats(entries)


def _voice_of(duelist: Duelist, table: Ladder, content: AstralContent) -> Voice | None:
    if not table.is_computer(duelist.id):
        return None
    for rival_id, rival in content.rivals.items():
        if rival.name == duelist.name:
            return content.tale.voices.get(rival_id)
    return None


def called(duelist: Duelist, table: Ladder, content: AstralContent) -> str:
    """Return the short name of one of the computer's rivals, or anyone else's whole name."""
    voice = _voice_of(duelist, table, content)
    return voice.called if voice else duelist.name


def _evening_before(duel: Duel, past: Past) -> list[Entry]:
    """List the entries of the same day's earlier duels, oldest first. A shared table has no one evening."""
    entries: list[Entry] = []
    if duel.serial:
        return entries
    for entry in islice(past.standing(duel.entry), 1, ENTRIES_REMEMBERED):
        if any(_is_forgotten(ended, duel) for ended in entry.of_kind(DuelEnded)):
            break
        if not mark_of(entry):
            entries.append(entry)
    return entries[::-1]


def _is_forgotten(ended: DuelEnded, now: Duel) -> bool:
    # Memory starts afresh at fixed duels. A sliding window would retell the earlier ones differently.
    return ended.duel.day != now.day or ended.number % DUELS_REMEMBERED == 0


def _lot(seed: str, line: str) -> bytes:
    """Draw a lot for a line. It is the same on every machine."""
    return sha256(f"{seed} {line}".encode()).digest()


class _Telling:
    """One pass through some entries, which counts the lines as they are heard."""

    def __init__(self, table: Ladder, content: AstralContent, heard: Counter[str]) -> None:
        self.heard = heard
        self._table = table
        self._content = content

    def beats(self, entries: Iterable[Entry]) -> list[Beat]:
        beats = []
        duel = None
        for entry in entries:
            moves = entry.of_kind(Moved)
            endings = entry.of_kind(DuelEnded)
            if began := entry.of_kind(DuelBegan):
                duel = began[0].duel
                beats.append(self._opening(entry, duel))
            elif entry.of_kind(Unreadable):
                duel = None
            elif duel and (moves or endings):
                moments = moments_of_move(duel, moves[0]) if moves else moments_of_ending(endings[0])
                speeches = self._last_words(endings[0]) if endings else self._outcries(duel, moments)
                beats.append(Beat(entry.number, duel.turn, self._line(duel, moments), speeches))
                if moves:
                    duel = after_move(duel, moves[0])
        return beats

    def _opening(self, entry: Entry, duel: Duel) -> Beat:
        speeches = self._speeches(duel, [(duelist, "start") for duelist in duel.order])
        return Beat(entry.number, 0, self._line(duel, ["opening"]), speeches)

    def _outcries(self, duel: Duel, moments: list[str]) -> tuple[Speech, ...]:
        if BIG_BLOWS.isdisjoint(moments):
            return ()
        return self._speeches(duel, [(duel.mover, "strikes"), (duel.foe, "struck")])

    def _last_words(self, ended: DuelEnded) -> tuple[Speech, ...]:
        duel = ended.duel
        if ended.winner is None:
            return self._speeches(duel, [(duelist, "draws") for duelist in duel.order])
        loser = duel.opponent_of(ended.winner)
        return self._speeches(duel, [(duel.opponent_of(loser.id), "wins"), (loser, "loses")])

    def _speeches(self, duel: Duel, cues: list[tuple[Duelist, str]]) -> tuple[Speech, ...]:
        """Give a line to each duelist who has a voice. A cue is a field of `Voice`."""
        speeches = []
        for duelist, cue in cues:
            if voice := _voice_of(duelist, self._table, self._content):
                lines: tuple[str, ...] = getattr(voice, cue)
                words = min(lines, key=lambda line: (self.heard[line], _lot(_seed(duel), line)))
                self.heard[words] += 1
                speeches.append(Speech(duelist.id, duelist.name, words))
        return tuple(speeches)

    def _line(self, duel: Duel, moments: list[str]) -> str:
        """Choose a line that fits the width, is least heard, and is of the most telling moment."""
        tale = self._content.tale
        own = tale.traditions[tradition_of(duel.mover, self._table, self._content)]
        foes = tale.traditions[tradition_of(duel.foe, self._table, self._content)]
        seed = _seed(duel)
        choices = {
            "bolt": own.bolt,
            "mist": own.mist,
            "guise": own.guise,
            "shape": own.shape,
            "ward": foes.ward,
        }
        blanks = {}
        for blank, words in choices.items():
            word = min(words, key=lambda word: (self.heard[word], _lot(seed, word)))
            blanks[blank] = word
            blanks[blank.title()] = word[0].upper() + word[1:]
        who = called(duel.mover, self._table, self._content)
        foe = called(duel.foe, self._table, self._content)

        def preference(candidate: tuple[int, str]) -> tuple[bool, int, int, bytes]:
            place, line = candidate
            width = len(line.format(who=who[:LONG_NAME], foe=foe[:LONG_NAME], **blanks))
            return width > LINE_WIDTH, self.heard[line], place, _lot(seed, line)

        candidates = [
            (place, line)
            for place, moment in enumerate(moments)
            for line in (*tale.moments[moment], *own.moments.get(moment, ()))
            if duel.foe.stats["armor"] or "{ward}" not in line
        ]
        _, line = min(candidates, key=preference)
        self.heard[line] += 1
        self.heard.update(blanks[blank] for blank in choices if f"{{{blank}}}" in line.lower())
        return line.format(who=who, foe=foe, **blanks)


def _seed(duel: Duel) -> str:
    if duel.serial:
        return f"{duel.day} {duel.serial} {duel.challenger.id} {duel.turn}"
    return f"{duel.day} {duel.entry} {duel.turn}"


@verb("A duel as a tale", seats=Power(options=("duel",)))
def tale(
    table: Ladder, ctx: AstralContext, number: Annotated[int | None, Whole(1), "Duel number"] = None
) -> Answer:
    """A duel as a story to paste into a chat: the live one, else the latest, unless you give a number."""
    duel, entries = chosen_duel(table, ctx.past, number)
    lines = [title_of(duel), ""]
    for beat in Teller(duel, table, ctx.content, ctx.past).tell(entries, table):
        lines.append(beat.line)
        lines += [f"    {speech}" for speech in beat.speeches]
    if any(entry.of_kind(Unreadable) for entry in entries):
        lines.append("The rest cannot be told, since part of its history is damaged or missing.")
    if not duel.has_begun:
        lines.append("The duel has not begun.")
    for ended in entries[-1].of_kind(DuelEnded):
        lines += ["", ended.words()]
    return Answer("\n".join(lines))
