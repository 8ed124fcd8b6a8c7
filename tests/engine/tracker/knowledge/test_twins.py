"""Twins: two tables that differ only in a secret must send a seat the same bytes, whatever it or the GM does.

Commands are made from the verbs' declarations, so a new verb is covered unasked. Their words are drawn from
all that the GM could name at the table with the secret, as by a player who has guessed it.
"""

import os
from random import Random

import pytest
from msgspec import json

from engine.core.commands.completion import complete
from engine.core.commands.grammar import spell
from engine.core.commands.kinds import Command
from engine.core.seating.powers import open_options
from engine.refusal import Refusal
from engine.tracker.adventure.stored import Manuscript
from engine.tracker.roster.notes import all_notes
from saves.exchange import characters, importing
from saves.library import bestiary
from tests.engine.test_any_command import any_value
from tests.engine.tracker.knowledge.sending import line_for
from tests.engine.tracker.views.test_twins import (
    FOES_NUMBERS,
    LEFT_OUT,
    Twin,
    any_line,
    outcomes,
    steady_dice,
)

LINES_A_VERB = int(os.environ.get("TWIN_LINES", "1"))

pytestmark = pytest.mark.parametrize("game", ["generic", "wrm", "empress"])


@pytest.fixture(params=[False, True], ids=["at peace", "fighting"])
def fighting(request):
    return request.param


QUERIES = [
    "show", "show all", "show players", "log", "log 1", "help", "help attack", "help hurt", "rules orc",
    "rules goblin", "rules spy", "odds 2d6", "attack", "attack nobody nobody", "hurt Spy 1", "place",
    "notes", "due", "people", "encounters", "random-tables", "enter vault", "cure all x", "whisper Sam hello",
    "places",
]  # fmt: skip
GUESSES = ["Spy", "Sp", "s", "o", "or", "o1", "o2", '"Orc A"', '"Orc 1"', "Orc", "Mole", "foes", "all"]
ADVENTURE = """# The Keep

## 1. Gate

> The gate stands open.

{gate}

## 2. {vault}

> {passage}
"""


class SeatedTwin(Twin):
    """Pat plays the party's best caster, and Sam another of them. The Orc can be hit, but not easily hurt."""

    def __init__(self, game, fighting, *lines, adventure=""):
        super().__init__(game, False)
        party = self.session.table.present("party")
        self.hero = max(party, key=lambda who: len(getattr(who, "spells", ()))).name
        other = next(who.name for who in party if who.name != self.hero)
        self.player.do(spell("invite", "Pat", self.hero), spell("invite", "Sam", other))
        if adventure:
            self.session.run_change(
                "adventure", lambda table, _: (table.but(adventure=Manuscript(adventure)), [])
            )
            self.player.do("enter Gate", "read")
        if fighting:
            self.player.do("init all 5", spell("init", self.hero, 30), "fight")
        for line in lines:
            self.player.do(line)

    def views(self):
        seats = [
            name for name in ("Pat", "spectator") if name == "spectator" or name in self.session.table.seats
        ]
        return [json.encode(self.session.view(seat)) for seat in seats]

    def sent(self, line, seat="Pat"):
        """Return what happened and all that is sent for a command, and undo it."""
        self.session.roller = steady_dice(line)
        before = self.session.past.next_number
        try:
            reply = self.session.run(line, seat=seat)
        except Refusal as refusal:
            return None, [type(refusal).__name__, str(refusal)] if seat else []
        sent = [json.encode([reply.text, reply.fields, reply.remarks])] if seat else []
        if self.session.past.next_number == before:
            return [], sent
        sent += self.views()
        happened = [outcomes(reply.events), self.session.run("show players").fields["state"]["characters"]]
        self.session.run("undo")
        return happened, sent

    def completions(self, line):
        found = complete(line, self.session.table, self.session.context(seat="Pat"))
        return found.start, found.choices


def seats_line(twin, verb, random):
    """Make a line that a seat might send: mostly for its own character, and with options open to it."""
    session = twin.session
    allowed = open_options(session.table.seats["Pat"], verb)
    words = []
    for word in verb.words:
        if word.name == "who" and random.random() < 0.9:
            words.append(twin.hero)
        elif word.required or random.random() < 0.7:
            words.append(any_value(word.kind, session, random))
    options = {
        key: any_value(option.kind, session, random)
        for key, option in verb.options.items()
        if option.required or (key in allowed and random.random() < 1 / (len(allowed) + 1))
    }
    return spell(verb.name, *words, **options)


def seats_lines(twin):
    """List every query, each offer with a target or two, and some lines of every verb."""
    random = Random(1)
    lines = [spell("attack", twin.hero) + f" {guess}" for guess in GUESSES]
    for action in twin.session.view("Pat").actions:
        if not action.fields:
            lines += [line_for(twin.player, action, target) for target in action.targets[:1] or [None]]
    for verb in twin.session.game.verbs.values():
        takes_command = any(isinstance(word.kind, Command) for word in verb.words)
        if verb.name not in ("undo", "redo") and not takes_command:
            count = 2 * LINES_A_VERB if verb.power else 1
            lines += [seats_line(twin, verb, random) for _ in range(count)]
    lines = list(dict.fromkeys(lines))
    verbs = twin.session.game.verbs
    return [*QUERIES, *lines, *(f"odds {line}" for line in lines if verbs[line.split()[0]].power)]


def first_difference(ours, theirs):
    first, second = str(ours), str(theirs)
    at = next((at for at, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]), 0)
    start = max(0, at - 60)
    return f"{first[start : at + 80]}  |  {second[start : at + 80]}"


def assert_same_bytes(plain, secret, outcome_may_differ=False):
    """If the `outcome_may_differ`, a command is compared only where the dice gave both the same."""
    found = []
    if plain.views() != secret.views():
        pytest.fail(first_difference(plain.views(), secret.views()))
    acted = 0
    for line in seats_lines(secret):
        (ours_did, ours), (theirs_did, theirs) = plain.sent(line), secret.sent(line)
        if outcome_may_differ and ours_did and theirs_did and ours_did != theirs_did:
            continue
        acted += bool(ours_did)
        if ours != theirs:
            found.append(f"{line}: {first_difference(ours, theirs)}")
    for verb in secret.session.game.verbs.values():
        typed = [verb.name[:2], f"{verb.name} ", spell(verb.name, secret.hero) + " "]
        if verb.power:
            typed += [f"{typed[-1]}x ", *(f"{typed[-1]}{key}=" for key in verb.options)]
        found += [
            f"completing {line}" for line in typed if plain.completions(line) != secret.completions(line)
        ]
    assert not found, "\n".join(found)
    assert acted > 5


SECRETS = [
    "effect all jinxed secret=yes for=2r",
    "add Spy init=-9 hidden=yes",
    "add Orc x2 init=-9 hidden=yes",
    "add Mole init=-9 side=party hidden=yes",
    "disclose Spy",
    "note is a spy about=Orc secret=yes",
    "note the mayor lies secret=yes",
    "timer 1r the guards return repeat=yes roll=d6",
    "roll d20 secret=yes",
    "prepare ambush Spy x3",
    "whisper Sam the Orc is your brother",
    "ask Sam roll d6",
]


def test_hidden_characters_and_secret_notes_timers_effects_and_whispers_leave_no_trace(game, fighting):
    secret = SeatedTwin(game, fighting, *SECRETS)
    secret.player.do(f'note is cursed about="{secret.hero}" secret=yes')
    secret.player.do("whisper GM I take the gold", seat="Sam")
    assert_same_bytes(SeatedTwin(game, fighting), secret)


def test_an_unvisited_place_and_the_gms_text_leave_no_trace(game, fighting):
    first = ADVENTURE.format(gate="It is trapped.", vault="Vault", passage="Gold gleams.")
    second = ADVENTURE.format(gate="Nobody guards it.", vault="Crypt", passage="Bones stir.")
    assert_same_bytes(
        SeatedTwin(game, fighting, adventure=first), SeatedTwin(game, fighting, adventure=second)
    )


def test_a_foes_numbers_and_belongings_show_only_in_how_things_turn_out(game, fighting):
    first, second = FOES_NUMBERS[game]
    assert_same_bytes(
        SeatedTwin(game, fighting, f"set Orc {first}"),
        SeatedTwin(game, fighting, f"set Orc max-hp=500 hp=500 {second}", "give Orc key force=yes"),
        outcome_may_differ=True,
    )


def test_a_secret_modifier_on_anyone_shows_only_in_how_things_turn_out(game, fighting):
    known = "disclose Orc"
    jinxes = [f"effect all jinx-{on} mod=1 on={on} secret=yes" for on in ("rolls", "defense")]
    larger = "set Orc max-hp=500 hp=500"
    assert_same_bytes(
        SeatedTwin(game, fighting, known),
        SeatedTwin(game, fighting, known, larger, *jinxes),
        outcome_may_differ=True,
    )


def test_whatever_the_gm_does_a_seat_is_sent_no_secret(game, fighting):
    plain, secret = SeatedTwin(game, fighting), SeatedTwin(game, fighting, *SECRETS)
    # These pick a note or a timer by its place, which a secret one shifts.
    by_place = {"hide-note", "delete-note", "reveal-note", "edit-note", "unnote", "cancel", "pin", "handout"}
    found = []
    compared = 0
    for verb in plain.session.game.verbs.values():
        if verb.only_looks or verb.name in LEFT_OUT | by_place:
            continue
        random = Random(verb.name)
        for line in [any_line(verb, plain.session, random) for _ in range(LINES_A_VERB)]:
            (ours_did, ours), (theirs_did, theirs) = plain.sent(line, seat=None), secret.sent(line, seat=None)
            if ours_did and theirs_did:
                compared += 1
                if ours != theirs:
                    found.append(f"{line}: {first_difference(ours, theirs)}")
    assert not found, "\n".join(found)
    assert compared > 20


def undoing(twin):
    """Have Pat undo, and return the reply and the views before and after. The offer must have been true."""
    views = twin.views()
    is_offered = any(action.title == "Undo my last act" for action in twin.session.view("Pat").actions)
    try:
        reply = twin.session.run("undo", seat="Pat").text
    except Refusal as refusal:
        reply = str(refusal)
    assert reply.startswith("Undid") == is_offered
    return [reply, *views, *twin.views()]


def commands(twin):
    return [entry.command for entry in twin.session.past.standing()]


def pass_gold(twin):
    other = twin.session.table.held_by(twin.session.table.seats["Sam"])[0]
    return spell("pass", twin.hero, "gold", other.name)


def with_gold(game, fighting, *lines):
    twin = SeatedTwin(game, fighting, *lines)
    twin.player.do(spell("give", twin.hero, "gold", count=9, force="yes"))
    return twin


def test_a_seats_undo_passes_over_secrets_and_leaves_them_standing(game, fighting):
    plain, secret, kept = (with_gold(game, fighting) for _ in range(3))
    lines = [*SECRETS, "keep Spy", "invite Kim", "grant Kim waits=yes"]
    for twin in (plain, secret):
        twin.player.do(pass_gold(twin), seat="Pat")
    secret.player.do(*lines)
    shelved = bestiary.load(secret.session.game)
    sent = undoing(secret)
    assert sent == undoing(plain)
    assert sent[0] == f"Undid {pass_gold(plain)}."
    assert bestiary.load(secret.session.game) == shelved != {}
    kept.player.do(*lines)
    assert commands(secret) == commands(kept)
    assert secret.session.table.characters.keys() == kept.session.table.characters.keys()
    assert secret.session.table.seats == kept.session.table.seats


def test_a_seats_undo_passes_over_an_import(game, fighting, tmp_path):
    plain, secret = with_gold(game, fighting), with_gold(game, fighting)
    for twin in (plain, secret):
        twin.player.do(pass_gold(twin), seat="Pat")
    session = secret.session
    (tmp_path / "keep.md").write_text(ADVENTURE.format(gate="It is trapped.", vault="Vault", passage="Gold."))
    (tmp_path / "twin.toml").write_text(
        characters.to_toml(session.game, session.table, session.table.roster()[0])
    )
    importing.import_file(session, tmp_path / "keep.md")
    if not fighting:
        importing.import_file(session, tmp_path / "twin.toml", name="Double")
        secret.player.do("hide Double")
    before = session.table
    sent = undoing(secret)
    assert sent == undoing(plain)
    assert sent[0].startswith("Undid")
    assert session.table.adventure == before.adventure is not None
    assert session.table.characters.keys() == before.characters.keys()


def test_secret_notes_keep_their_edits_and_pins_under_new_numbers(game, fighting):
    plain, secret = SeatedTwin(game, fighting), SeatedTwin(game, fighting)
    for twin in (plain, secret):
        twin.player.do("say hello", seat="Pat")
    number = secret.session.past.next_number
    secret.player.do("write draft pin=yes", f"rewrite {number} final")
    assert undoing(secret) == undoing(plain)
    note = all_notes(secret.session.table, secret.session.past)[0]
    assert (note.text, note.secret) == ("final", True)
    assert secret.session.table.memory.threads == (note.copy(),)


@pytest.mark.parametrize("begun", [False, True], ids=["begun after the act", "begun before it"])
def test_a_seats_undo_passes_over_a_hidden_turn(game, begun):
    spies = ["add Spy init=29 hidden=yes", "add Mole init=28 hidden=yes"]
    plain, secret = with_gold(game, True, *spies), with_gold(game, True, *spies)
    for twin in (plain, secret):
        if begun:
            twin.player.do("next")
        twin.player.do(pass_gold(twin), seat="Pat")
    if not begun:
        secret.player.do("next")
    other = secret.session.table.held_by(secret.session.table.seats["Sam"])[0].name
    secret.player.do("hurt Orc 7", "next", spell("give", other, "gold", count=3, force="yes"))
    sent = undoing(secret)
    assert sent == undoing(plain)
    assert sent[0].startswith("Undid")
    assert secret.session.table.actor.name == "Mole"
    assert secret.player.fields("Orc", "hp") == plain.player.fields("Orc", "hp") - 7


def test_what_only_the_gm_can_undo_is_refused_alike(game, fighting):
    plain = SeatedTwin(game, fighting)
    secret = SeatedTwin(game, fighting, "timer 1r the guards return repeat=yes roll=d6")
    for act in ("roll d6", "next") if fighting else ("roll d6",):
        for twin in (plain, secret):
            twin.session.roller = steady_dice(act)
            twin.player.do(act, seat="Pat")
        secret.player.do("note later secret=yes")
        sent = undoing(secret)
        assert sent == undoing(plain)
        assert "only the GM" in sent[0]


def test_ending_a_turn_is_refused_alike_whatever_is_done_in_the_hidden_turn_after(game):
    absent = SeatedTwin(game, True)
    idle, busy = (SeatedTwin(game, True, "add Spy init=29 hidden=yes") for _ in range(2))
    for twin in (absent, idle, busy):
        twin.player.do("next", seat="Pat")
    busy.player.do("hurt Orc 7")
    sent = undoing(busy)
    assert sent == undoing(idle)
    assert sent[0] == undoing(absent)[0]
