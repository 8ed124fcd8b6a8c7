"""Parses, runs and commits commands at an open table, for the app and the command line alike."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from random import SystemRandom
from time import time
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct, field, structs, to_builtins

from content.oracle import read_oracle
from engine.core import homebrew
from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from engine.core.commands.parser import verb_of
from engine.core.commands.verb import Answer, Outcome, UndoOrRedo
from engine.core.computer import Handover
from engine.core.context import Context
from engine.core.events import Event
from engine.core.history import Past, narrate
from engine.core.play import Played, finish, play
from engine.core.reuse import Reuse
from engine.core.scope import ContentT
from engine.core.seat import SPECTATOR, Seat
from engine.core.seating.carrying import carry_over
from engine.core.seating.undoing import plan_undo
from engine.core.table import Pack, Table, TableT
from engine.core.table_files import TableFile
from engine.dice.source import Dice, DieWanted, Given, Roller
from engine.refusal import Refusal
from saves.career.keeper import CareerKeeper
from saves.change import Change
from saves.exchange import adventure_bestiary
from saves.library import bestiary, foreign
from saves.library.homebrew import FileStamp, Packs
from saves.open_table import OpenTable
from saves.store import tokens
from saves.store.disk import reporting
from saves.store.history import links_after_entry
from saves.store.later_dice import format_for_record
from saves.store.listing import Listing
from saves.store.records import decode

if TYPE_CHECKING:
    from engine.core.seat_view import SeatView

NONE_GIVEN = Given()
"""No faces are typed in, so the program rolls every die."""


def fair_roll(sides: int) -> int:
    return SystemRandom().randint(1, sides)


def _coach(table: Table) -> str:
    from saves.coach import advice

    return advice(table)


def _opponent(table: Table, past: Past) -> Offer:
    from saves.coach import computer_move

    return computer_move(table, past)


class Reply(Struct, frozen=True):
    """What a command has to say, once it has run."""

    text: str
    fields: dict[str, Any] = field(default_factory=dict)
    """The same for programs, which get it as JSON."""
    events: tuple[Event, ...] = ()
    """The events of the new entry, if the command made one. They are the GM's, and go to no seat."""
    step: UndoOrRedo | None = None
    remarks: tuple[str, ...] = ()
    """The last lines of `text`, which say how the command was taken and are not in the log."""

    def with_remark(self, remark: str) -> "Reply":
        return structs.replace(self, text=f"{self.text}\n{remark}", remarks=(*self.remarks, remark))


class Session(OpenTable[TableT], Generic[TableT, ContentT]):
    """One program's view of a stored table.

    Any number of sessions may act on one table. For each change a session takes the table's lock, catches up
    with the others, plays and appends. A game's screens hold, say, a `Session[WrmTable, WrmContent]`.
    """

    def __init__(
        self,
        listing: Listing,
        program: str,
        roller: Roller = fair_roll,
        today: Callable[[], date] = date.today,
        now: Callable[[], float] = time,
    ) -> None:
        """Open the table. Once it is claimed, whoever would delete it is told that `program` holds it."""
        super().__init__(listing, program)
        self.roller = roller
        self.packs = Packs(self.game)
        self.pack_faults: dict[str, str] = {}
        """By name, why the files of a pack in use could not be taken up."""
        self.adventure_warning = ""
        """What was last said about an edit to the adventure that was not taken up, to say it only once."""
        self.career = CareerKeeper(self)
        self._today = today
        self.now = now
        self._reuse = Reuse()
        self._pack_stamps: dict[str, list[FileStamp]] = {}
        self._packs_waiting: set[str] = set()
        self._content: ContentT
        self._packs_in_content: dict[str, Pack] | None = None

    @property
    def content(self) -> ContentT:
        """The game's content, with this table's homebrew merged in."""
        if self._packs_in_content != self.table.packs:
            self._content = homebrew.merged(self.packs.installed, self.table.packs)
            self._packs_in_content = self.table.packs
        return self._content

    def context(
        self, faces: Given = NONE_GIVEN, attended: bool = False, seat: str | None = None
    ) -> Context[ContentT]:
        """Gather all that the engine needs from outside the table."""
        return Context(
            game=self.game,
            content=self.content,
            dice=Dice(self.roller, faces),
            today=self._today(),
            now=int(self.now()),
            past=self.past,
            packs=self.packs,
            own_bestiary=partial(bestiary.load, self.game),
            own_remarks=partial(bestiary.remarks, self.game),
            adventure_bestiary=partial(adventure_bestiary.load, self.game),
            table_files=self._table_files,
            archetypes=self._archetypes,
            oracle=read_oracle,
            coach=_coach,
            opponent=_opponent,
            attended=attended,
            seat=None if seat is None else self.table.seat_called(seat),
        )

    def _table_files(self) -> list[TableFile]:
        # Imported late, since most runs roll on no table.
        from saves.library import random_tables

        return random_tables.load(self.game.id)

    def _archetypes(self) -> Sequence[Struct]:
        from content.archetypes import kept_archetypes

        shape = self.game.archetype_type()
        return kept_archetypes(self.game.id, shape) if shape else ()

    def view(self, seat: str | None) -> "SeatView":
        """Build all that the seat of that name is sent, or with None the spectator. It does not catch up."""
        ctx = self.context(seat=seat or SPECTATOR.name)
        ctx.reuse = self._reuse
        assert ctx.seat
        return self.game.seat_view(self.table, ctx, ctx.seat)

    def run(
        self, line: str, faces: Given = NONE_GIVEN, attended: bool = False, seat: str | None = None
    ) -> Reply:
        """Run a command, and return once its change is on disk. One from a screen is `attended`.

        It has the powers of the `seat` of that name, or with None the GM's.
        If this raises a `Refusal` or `DieWanted`, nothing has changed.
        """
        if self.only_looks(line):
            self.catch_up()
            return self._play(line, faces, attended, seat)
        with self.writing():
            landmark = self.past.links.landmark
            reply = self._play(line, faces, attended, seat)
        if seat:
            return reply
        if not attended:
            self.career.judge(landmark)
        return reply.with_remark(self.career.fault) if self.career.fault else reply

    def run_change(self, title: str, change: Callable[[TableT, Context[ContentT]], Outcome[TableT]]) -> Reply:
        """Run a change that no one line can spell, such as an import, as one entry called `title`."""
        with self.writing():
            ctx = self.context()
            outcome = change(self.table, ctx)
            return self.add_entry(title, finish(self.table, outcome, ctx))

    def only_looks(self, line: str) -> bool:
        """Say whether a command is one that never changes the table."""
        return verb_of(line, self.table, self.context()).only_looks

    def validate(self, line: str) -> None:
        """Refuse what a screen's `run` would, as far as can be told before any die falls. Nothing changes."""
        with suppress(DieWanted):
            play(line, self.table, self.context(Given(then="stop"), attended=True))

    def follow_homebrew(self) -> list[Reply]:
        """Take up each pack in use whose files have been edited, as an entry of its own, or say why not."""
        if not self.is_writer:
            return []
        if not self.past.links.redo:
            while self._packs_waiting:
                del self._pack_stamps[self._packs_waiting.pop()]
        replies = []
        for name in homebrew.enabled(self.table):
            if self._pack_stamps.get(name) == self.packs.stamps(name):
                continue
            # Another writer may have taken up the edit. If the table is busy, the next call tries again.
            with suppress(Refusal), self.writing():
                if name in homebrew.enabled(self.table) and (reply := self._follow_pack(name)):
                    replies.append(reply)
        return replies

    def _follow_pack(self, name: str) -> Reply | None:
        stamps = self.packs.stamps(name)
        seen_before = name in self._pack_stamps
        self._pack_stamps[name] = stamps
        self.pack_faults.pop(name, None)
        take_up = spell("homebrew", name)
        try:
            if foreign.digest(name, self.table.packs[name]) in self.listing.foreign_packs():
                if seen_before:
                    return Reply(f"The table keeps the {name} that it came with. {take_up} takes up yours.")
                return None
            if self.packs.read(name) == self.table.packs[name]:
                return None
            if self.past.links.redo:
                # A new entry would leave nothing to redo.
                self._packs_waiting.add(name)
                return Reply(f"Your edit of {name} waits while there is a redo. {take_up} takes it up now.")
            return self._play(take_up, NONE_GIVEN)
        except Refusal as refusal:
            self.pack_faults[name] = str(refusal)
            # A table that came from elsewhere never had the files, and needs no telling.
            if stamps:
                return Reply(f"The table keeps its last good copy of {name}, for now:\n{refusal}")
        return None

    def _play(self, line: str, faces: Given, attended: bool = False, seat: str | None = None) -> Reply:
        ctx = self.context(faces, attended, seat)
        if ctx.seat:
            return self._play_for_seat(line, ctx, ctx.seat)
        result = play(line, self.table, ctx)
        if isinstance(result, Handover):
            return self._play_for_computer(result.faces)
        if isinstance(result, Answer):
            return Reply(result.text, dict(result.fields))
        if isinstance(result, Played):
            return self.add_entry(line.strip(), result)
        return self._undo_or_redo(result)

    def _play_for_computer(self, faces: Given) -> Reply:
        """Commit all the moves that `auto` comes to, or none."""
        from saves.autoplay import play_out

        run = play_out(self.game, self.table, self.context(), faces)
        changes: list[Change[TableT]] = []
        links = self.past.links
        for number, move in enumerate(run.moves, self.past.next_number):
            links = links_after_entry(links, number, move.played.events)
            changes.append(Change(move.played, move.line, links))
        if changes:
            self._commit(*changes)
        events = tuple(event for move in run.moves for event in move.played.events)
        return Reply(run.words(), run.fields(), events, remarks=(run.stopped,))

    def _play_for_seat(self, line: str, ctx: Context[ContentT], seat: Seat) -> Reply:
        """Run a seat's command. Its reply or refusal is made from what it may know."""
        from engine.core.knowledge.refusals import refusal_for_seat, remarks_for_seat

        try:
            result = play(line, self.table, ctx)
        except Refusal as refusal:
            raise refusal_for_seat(refusal, line, self.table, ctx) from None
        if isinstance(result, Answer):
            return Reply(result.text, dict(result.fields))
        if not isinstance(result, Played):
            return self._undo_for_seat(ctx, seat)
        remarks = remarks_for_seat(result, line, self.table, ctx)
        self.add_entry(line.strip(), result)
        told = next(self.game.told(self.table, self.past, seat))
        lines = [row.text for row in told.rows] or ["Done."]
        return Reply("\n".join([*lines, *remarks]), told.fields, result.events, remarks=remarks)

    def _undo_for_seat(self, ctx: Context[ContentT], seat: Seat) -> Reply:
        """Undo a seat's act and all that it was not told of since, and put those back, in one commit."""
        own, unseen = plan_undo(self.table, ctx, seat)
        first = self.past.next_number
        changes: list[Change[TableT]] = []
        tables = [self.table]
        tree = self._tree
        for entry in [*reversed(unseen), own]:
            with self.listing.reading():
                tree = self.past.journal.record(entry.number).revert(tree)
                tables.insert(0, decode(tree, self._table_type, f"entry {entry.number}"))
            links = self.past.links_after_undo(entry.number, first + len(changes))
            undone = Played(tables[0], events=(), faces=(), seat=seat.name if entry is own else "")
            changes.append(Change(undone, "undo", links, "undo", entry.number))
        carried = carry_over(own, unseen, tables, ctx, seat, first + len(changes))
        for entry, played in zip(unseen, carried, strict=True):
            links = links_after_entry(changes[-1].links, first + len(changes), played.events)
            changes.append(Change(played, entry.command, links))
        # The bestiary is left alone: a seat cannot change it, and the GM's changes to it all stand.
        self._commit(*changes)
        return Reply(f"Undid {own.command}.", step="undo")

    def add_entry(self, command: str, played: Played[TableT]) -> Reply:
        """Commit what was played on the present table. The caller must have been `writing` since then."""
        links = links_after_entry(self.past.links, self.past.next_number, played.events)
        with bestiary.changing(self.game, played.events):
            stored = structs.replace(played, events=bestiary.packed(played.events))
            self._commit(Change(stored, command, links))
        return Reply(played.words(), played.fields(), played.events, remarks=played.remarks)

    def _undo_or_redo(self, step: UndoOrRedo) -> Reply:
        undoing = step == "undo"
        number, links = self.past.plan_undo() if undoing else self.past.plan_redo()
        entry = self.past.entry(number)
        with self.listing.reading():
            record = self.past.journal.record(number)
            tree = record.revert(self._tree) if undoing else record.apply(self._tree)
            table = decode(tree, self._table_type, f"entry {number}")
        with bestiary.changing(self.game, entry.events, step) as edited:
            self._commit(Change(Played(table, events=(), faces=()), step, links, step, number))
        did = "Undid" if undoing else "Redid"
        # What happened says all that the command would, so the command is named only in its absence.
        happened = narrate(entry.events)
        lines = [f"{did} “{happened}”" if happened else f"{did} {entry.command}."]
        lines += [f"{name} has since been changed in your bestiary, and is left as it is." for name in edited]
        return Reply("\n".join(lines), step=step)

    def _commit(self, *changes: Change[TableT]) -> None:
        """Append a record for each change, all or none, and only then make the last table the present one."""
        records = []
        tree = self._tree
        for change in changes:
            earlier, tree = tree, to_builtins(change.played.table)
            records.append(change.record(self.game, earlier, tree))
        table = changes[-1].played.table
        format_needed = max(*(change.format_needed() for change in changes), *map(format_for_record, records))
        # A token lasts only as long as its seat, so a later seat of the same name is not open to it.
        if come_or_gone := self.table.seats.keys() ^ table.seats.keys():
            tokens.revoke(self.listing.folder, come_or_gone)
        with reporting("Could not save, so that did not count"):
            self.past.journal.require_format(format_needed, self._tree)
            self.past.journal.append(records, self._tree)
        self.table = table
        self._tree = tree
        landmark = self.past.links.landmark
        self.past.links = changes[-1].links
        self.career.follow(landmark)
        self._note_change(by_others=any(change.played.seat for change in changes))
