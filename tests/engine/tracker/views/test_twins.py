"""Twins: two tables that differ only in a secret must show players the same, whatever is then done.

Commands are made from the verbs' declarations, so a new verb is covered unasked.
"""

import os
from itertools import count
from random import Random

import pytest

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import Someone
from engine.core.commands.offer import line_of
from engine.refusal import Refusal
from engine.tracker.events import TrackerEvent
from saves.exchange.documents import recap, sheet_markdown
from saves.library.samples import samples
from tests.engine.test_any_command import any_value
from tests.player import Player

LINES_A_VERB = int(os.environ.get("TWIN_LINES", "1"))
TRIES_A_LINE = 6

pytestmark = [
    pytest.mark.parametrize("game", ["generic", "wrm", "empress"]),
    pytest.mark.parametrize("fighting", [False, True], ids=["at peace", "fighting"]),
]

# Undo has tests of its own, and auto may leave nothing to undo.
# The others write outside the table, which twins would share.
LEFT_OUT = {"undo", "redo", "auto", "keep", "forget", "homebrew"}
ARRIVALS = ("pc", "add", "give", "spell", "store", "choose", "count")
FOES_NUMBERS = {
    "generic": ("defense=3 attack=21 save=21", "defense=2 attack=23 save=24"),
    "wrm": ("defense=3 warrior=8 rogue=8 mage=8", "defense=2 warrior=9 rogue=9 mage=9"),
    "empress": ("hc=3 toughness=14 dexterity=14 luck=14", "hc=2 toughness=16 dexterity=16 luck=16"),
}


class Twin:
    """A game's sample party, with an Orc, after some more `lines`."""

    def __init__(self, game, fighting, *lines):
        self.player = Player(game)
        self.session = self.player.session
        self._sheets = {}
        sample = next(sample for sample in samples() if sample.game == game)
        arrivals = [line for line in sample.commands.splitlines() if line.startswith(ARRIVALS)]
        self.player.do(*(line for line in arrivals if "hidden" not in line), "add Orc hp=400")
        self.party = [who.name for who in self.session.table.present("party")]
        self.player.do(
            "note the gate is shut", f"note limps about={self.party[0]}", "give Orc gold count=60 force=yes"
        )
        self.player.do(f"hurt {self.party[0]} 2", f"give {self.party[0]} gold count=60 force=yes")
        if fighting:
            self.player.do("fight")
        for line in lines:
            self.player.do(line)

    def shown(self):
        """Gather all that players are given."""
        reply = self.session.run("show players")
        board = reply.fields["state"]
        party = [who for who in self.session.table.present("party") if not who.hidden]
        return {
            "log": board.pop("log"),
            "board": board,
            "text": reply.text,
            "recap": recap(self.session, for_players=True),
            "sheets": [self._sheet(who) for who in party],
        }

    def _sheet(self, who):
        """Print a sheet, unless the character is just as they were for their first, which saves time."""
        first_printed, sheet = self._sheets.get(who.id, (None, []))
        if who != first_printed:
            sheet = sheet_markdown(self.session, who).splitlines()
        self._sheets.setdefault(who.id, (who, sheet))
        return sheet

    def after(self, line):
        """Return a command's events and what players are then shown, and undo it. A refusal gives None."""
        self.session.roller = steady_dice(line.split(" result=")[0])
        try:
            events = self.session.run(line).events
        except Refusal:
            return None
        shown = self.shown()
        self.session.run("undo")
        return events, shown


def steady_dice(seed):
    """Make dice that fall alike for everyone, so that a secret roll moves no other. A long tie is broken."""
    height = Random(seed).random()
    later = Random(seed)
    rolls = count()
    return lambda sides: 1 + int(height * (sides - 1)) if next(rolls) < 100 else later.randint(1, sides)


def any_line(verb, session, random):
    words = [
        any_value(word.kind, session, random) for word in verb.words if word.required or random.random() < 0.7
    ]
    options = {
        key: any_value(option.kind, session, random)
        for key, option in verb.options.items()
        if key != "result" and (option.required or random.random() < 1 / (len(verb.options) + 1))
    }
    return spell(verb.name, *words, **options, force=True)


def commands(twin, fits=lambda verb: True, wanted=lambda line: True):
    """Yield a few lines of each verb that a twin accepts, each with its events and what is then shown."""
    for verb in twin.session.game.verbs.values():
        if verb.only_looks or verb.name in LEFT_OUT or not fits(verb):
            continue
        random = Random(verb.name)
        lines = [any_line(verb, twin.session, random) for _ in range(LINES_A_VERB * TRIES_A_LINE)]
        accepted = 0
        for line in filter(wanted, dict.fromkeys(lines)):
            if accepted < LINES_A_VERB and (played := twin.after(line)):
                accepted += 1
                yield line, *played


def outcomes(events):
    """List what happened, without the numbers behind it."""
    logged = [event for event in events if isinstance(event, TrackerEvent)]
    return [(event.what, event.facts.get("outcome", "").removesuffix(", as ruled")) for event in logged]


def same_outcome(ours, theirs):
    return outcomes(ours[0]) == outcomes(theirs[0]) and ours[1]["board"] == theirs[1]["board"]


def tells(line, first, second):
    """Say, in a list of one line or none, where two views first differ."""
    for part in first:
        if first[part] != second[part]:
            return [f"{line}: {part}: {difference(first[part], second[part])}"]
    return []


def difference(first, second):
    if isinstance(first, dict) and first.keys() == second.keys():
        return difference(list(first.values()), list(second.values()))
    if isinstance(first, list):
        only_first = [item for item in first if item not in second]
        only_second = [item for item in second if item not in first]
        if len(only_first) == len(only_second) == 1:
            return difference(only_first[0], only_second[0])
        return only_first[-2:], only_second[-2:]
    return first, second


def assert_alike(first, second, comparable=lambda ours, theirs: True, fits=lambda verb: True):
    found = tells("at the start", first.shown(), second.shown())
    compared = 0
    for line, *ours in commands(first, fits):
        theirs = second.after(line)
        if theirs and comparable(ours, theirs):
            compared += 1
            found += tells(line, ours[1], theirs[1])
    assert not found, "\n".join(found)
    assert compared > 1


def test_hidden_characters_and_secret_notes_timers_rolls_and_effects_leave_no_trace(game, fighting):
    secrets = [
        "effect all jinxed secret=yes for=2r",
        "add Spy init=-9 hidden=yes",
        "add Orc x2 init=-9 hidden=yes",
        "add Mole init=-9 side=party hidden=yes",
        "note is a spy about=Orc secret=yes",
        "note the mayor lies secret=yes",
        "timer 1r the guards return repeat=yes roll=d6",
        "roll d20 secret=yes",
    ]
    # These pick a note by its place, which a secret one shifts.
    by_place = {"hide-note", "delete-note", "reveal-note", "edit-note", "unnote", "cancel"}
    by_place |= {"rewrite", "pin", "handout"}
    plain = Twin(game, fighting)
    assert_alike(plain, Twin(game, fighting, *secrets), fits=lambda verb: verb.name not in by_place)


def test_a_secret_effect_is_never_named(game, fighting):
    def under(name):
        targets = ("rolls", "damage", "defense", "initiative")
        return Twin(game, fighting, *(f"effect all {name}-{on} mod=1 on={on} secret=yes" for on in targets))

    assert_alike(under("cursed"), under("blessed"))


def test_a_secret_modifier_shows_only_in_how_things_turn_out(game, fighting):
    jinxed = Twin(game, fighting, "effect all jinxed mod=1 secret=yes")
    assert_alike(Twin(game, fighting), jinxed, same_outcome, fits=lambda verb: "result" in verb.options)


@pytest.mark.parametrize("on", ["rolls", "attack", "save", "damage", "defense", "initiative"])
def test_a_secret_effect_changes_no_number_on_the_board_or_a_sheet(game, fighting, on):
    twin = Twin(game, fighting)
    assert not tells(on, twin.shown(), twin.after(f"effect all cursed mod=-3 on={on} secret=yes")[1])


def test_a_foes_numbers_show_only_in_how_things_turn_out(game, fighting):
    first, second = FOES_NUMBERS[game]
    assert_alike(
        Twin(game, fighting, f"set Orc {first}"),
        Twin(game, fighting, f"set Orc max-hp=500 hp=500 {second}"),
        same_outcome,
    )


@pytest.mark.parametrize("side", ["foes", "party"])
def test_what_a_hidden_one_does_shows_only_in_what_it_changes(game, fighting, side):
    twin = Twin(game, fighting, f"add Spy hp=40 init=-9 side={side} hidden=yes", "note lurks about=Spy")
    twin.player.do("give Spy gold count=9 force=yes")
    before = twin.shown()
    found = []
    for line in lines_with_spy(twin):
        played = twin.after(line)
        if not played:
            continue
        _, shown = played
        changed_nothing = (shown["board"], shown["sheets"]) == (before["board"], before["sheets"])
        if "Spy" in str(shown) or (line.split()[1] == "Spy" and changed_nothing):
            found += tells(line, before, shown)
    assert not found, "\n".join(found)


def lines_with_spy(twin):
    for verb in twin.session.game.verbs.values():
        if not verb.only_looks and verb.name not in {*LEFT_OUT, "reveal"}:
            for other in (twin.party[0], "Orc"):
                yield from with_spy(verb, twin.session, other)


def with_spy(verb, session, other):
    """Yield lines in which the Spy acts on another, and in which another acts on the Spy."""
    random = Random(verb.name + other)
    for pair in [("Spy", other), (other, "Spy")] * LINES_A_VERB:
        cast = iter(pair)
        values = {}
        for argument in verb.arguments:
            is_person = isinstance(getattr(argument.kind, "kind", argument.kind), Someone)
            if is_person and (name := next(cast, None)):
                values[argument.name] = name
            elif argument.required:
                values[argument.name] = any_value(argument.kind, session, random)
        if "Spy" in values.values():
            yield line_of(verb, values) + " force=yes"


def test_a_ruled_result_looks_like_the_same_result_rolled(game, fighting):
    twin = Twin(game, fighting)
    found = []
    compared = 0
    for line, events, shown in commands(twin, fits=lambda verb: "result" in verb.options):
        for result in ("success", "failure"):
            ruled = twin.after(f"{line} result={result}")
            if ruled and same_outcome(ruled, (events, shown)):
                compared += 1
                found += tells(f"{line} result={result}", shown, ruled[1])
    assert not found, "\n".join(found)
    assert compared > 1
