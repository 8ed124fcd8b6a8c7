import re
from random import Random

import msgspec
import pytest

from engine.astral.views.bouts import Staging
from engine.core.commands.offer import line_of
from tests.engine.astral.apart.conftest import NOON, SEATS, Members


def view_of(members, wizard=None):
    return members.session.view(SEATS.get(wizard))


def offered(view):
    answers = [answer for ask in view.asks for answer in ask.answers]
    return {action.title: action for action in (*view.actions, *answers)}


def line_for(members, action, target=0, **values):
    """Fill in an action as a client does, from its own defaults."""
    args = action.args | (action.targets[target].args if action.targets else {})
    args |= {field.name: field.value for field in action.fields} | values
    return line_of(members.session.game.verbs[action.verb], args)


def take(members, wizard, title, **values):
    members.act(wizard, line_for(members, offered(view_of(members, wizard))[title], **values))


def everything_sent(members, wizard):
    seat = SEATS.get(wizard, "spectator")
    replies = [members.do(line, seat=seat) for line in ("transcript duel=Cy", "tale duel=Cy", "duels")]
    return msgspec.json.encode([view_of(members, wizard), replies])


def test_a_duel_is_fought_from_the_offers_alone(members):
    take(members, "Ada", "Challenge to a duel")
    assert "Ada challenges you to a ranked duel" in view_of(members, "Bo").asks[0].text
    take(members, "Bo", "Accept the challenge")
    take(members, "Ada", "Commit the last two Stats")
    while members.table.duel:
        take(members, members.table.duel.mover.name, "Attack")
    (bout,) = view_of(members, "Ada").duel.bouts
    assert bout.phase == "over"
    assert "is wiped out" in bout.status
    assert len(bout.history) == bout.turn == len(bout.tale) - 1
    assert [fighter.won for fighter in bout.fighters].count(True) == 1
    assert msgspec.convert(bout.stage, Staging).ended.headline() in bout.status


def test_moves_come_with_their_odds_and_only_on_ones_own_turn(two_duels):
    view = view_of(two_duels, "Cy")
    # Equal bonuses: 4,950 of the 10,000 pairs of faces are higher.
    assert offered(view)["Attack"].chances[0].value == 0.495
    assert (view.my_turn, view.turn) == (True, "Cy")
    assert [bout.title for bout in view.duel.bouts] == ["Cy against Di", "Ada against Bo"]
    assert "Attack" not in offered(view_of(two_duels, "Di"))
    assert not offered(view_of(two_duels))


def test_a_roll_off_is_shown_and_follows_undo_and_takebacks(two_duels):
    def history():
        return [(turn.action, turn.totals) for turn in view_of(two_duels, "Di").duel.bouts[0].history]

    two_duels.do("attack dice=10,50 duel=Cy")
    assert history() == [("Attack", (50, 90))]
    two_duels.do("undo", "feint dice=10,50 duel=Cy", "dodge")
    assert history() == [("Feint", (50, 90))]
    take(two_duels, "Cy", "Ask for a takeback")
    assert view_of(two_duels, "Di").asks[0].kind == "consent"
    take(two_duels, "Di", "Agree")
    assert history() == []


def test_every_preset_is_a_legal_answer_at_each_step(members):
    members.do("set Ada rank=57", "set Bo magic=23")
    steps = {"Challenge to a duel": "Ada", "Accept the challenge": "Bo", "Commit the last two Stats": "Ada"}
    for title, wizard in steps.items():
        action = offered(view_of(members, wizard))[title]
        share = action.share
        for preset in share.presets:
            assert sum(preset.points.values()) == share.total
            values = {part.name: preset.points[part.name] for part in share.parts if not part.fixed}
            values |= {name: "" for name in share.pick_one if name != preset.pick}
            members.act(wizard, line_for(members, action, **values), "undo")
        take(members, wizard, title)
    assert members.table.duel.has_begun


def test_a_challenge_shows_only_what_is_announced_and_no_secret_changes_a_byte():
    with Members("One") as first, Members("Two") as second:
        second.do("note Cy will go all in on Armor secret=yes", "roll d6 secret=yes dice=3")
        for members in (first, second):
            members.act("Cy", "challenge Cy Di technique=40 power=40")
        second.act("Cy", "whisper GM I mean to put 69 in Armor")
        second.do("grant Kim real-dice=yes")
        challenger = view_of(second, "Di").duel.bouts[0].fighters[0]
        assert [gauge.label for gauge in challenger.stats] == ["Power", "Technique"]
        for line in ("accept armor=40 power=40 technique=30 quickness=40", "commit armor=69 quickness=1",
                     "attack dice=70,20", "takeback", "feint dice=70,20"):  # fmt: skip
            for wizard in ("Di", "Ada", None):
                assert everything_sent(first, wizard) == everything_sent(second, wizard)
            first.do(line)
            second.do(line, "note a hidden remark secret=yes")
        assert everything_sent(first, "Di") == everything_sent(second, "Di")


def test_nobody_sees_the_coach_until_both_agree(two_duels):
    def coaches(wizard):
        return [bout.coach for bout in view_of(two_duels, wizard).duel.bouts if bout.coach]

    take(two_duels, "Ada", "Ask for the coach")
    assert not any(coaches(wizard) for wizard in (*SEATS, None))
    take(two_duels, "Bo", "Agree")
    assert coaches("Ada") == coaches("Bo")
    assert coaches("Ada")[0].startswith("Ada wins about")
    assert re.search(r"Best: .*\. (Attack hits|Feint works|Transform) .*\d+%", coaches("Ada")[0])
    assert not coaches("Cy")


def test_the_clock_is_shown_as_a_deadline(members):
    members.begin("Ada", "Bo", "clock=90m")
    bout = view_of(members).duel.bouts[0]
    assert (bout.clock, bout.due) == ("1 hour 30 minutes", NOON + 5_400)
    members.now += 5_400
    take(members, "Bo", "Claim the win on time")
    assert view_of(members).duel.results == ("1. Bo wins: Ada runs out of time",)


def test_club_night_tells_each_member_their_pairing(members):
    members.do("club Ada,Bo,Cy,Di")
    assert view_of(members).duel.pairings == ("Ada challenges Bo", "Cy challenges Di")
    assert view_of(members, "Di").asks[0].text == "Next, Cy is to challenge Di."
    take(members, "Cy", "Challenge Di")
    assert view_of(members).duel.pairings == ("Ada challenges Bo",)


def test_a_member_with_no_wizard_is_offered_one(members):
    members.do("invite Jo")
    action = members.session.view("Jo").actions[0]
    members.do(line_for(members, action, name="Ev the Odd"), seat="Jo")
    assert [sheet.name for sheet in members.session.view("Jo").sheets] == ["Ev the Odd"]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_offered_can_be_done(members, seed):
    random = Random(seed)
    members.do("club Ada,Bo,Cy,Di")
    for _ in range(80):
        wizard = random.choice(list(SEATS))
        action = random.choice(
            [action for action in offered(view_of(members, wizard)).values() if not action.barred]
        )
        target = random.randrange(len(action.targets) or 1)
        points = {"points": 1} if action.targets else {}
        before = members.session.revision
        members.act(wizard, line_for(members, action, target, text="hello", **points))
        assert members.session.revision > before


def test_only_a_change_in_its_own_duel_makes_a_seats_act_stale(two_duels):
    seen = view_of(two_duels, "Cy")
    two_duels.act("Ada", "dodge", "say good luck")
    assert view_of(two_duels, "Cy") != seen
    assert view_of(two_duels, "Cy").differs_only_elsewhere(seen)
    two_duels.do("set Di armor=90")
    assert not view_of(two_duels, "Cy").differs_only_elsewhere(seen)
