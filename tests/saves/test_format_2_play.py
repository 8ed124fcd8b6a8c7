"""Format 2 tables that were left in mid-play must open and play on in every release. Never remake them."""

from tests.saves.frozen import opened


def state_of(session, line="show"):
    return session.run(line).fields["state"]


def field_by_name(session, key):
    return {who["name"]: who[key] for who in state_of(session)["characters"]}


def effects_on(session, name):
    return [effect["name"] for effect in field_by_name(session, "effects")[name]]


def test_an_adventure_keeps_its_text_and_progress(home):
    with opened(home, "the-old-mill") as session:
        seen = state_of(session, "show players")
        assert (seen["place"], seen["passage"]) == ("2. Loft", "Sacks hang from the beams.")
        assert len(seen["map"]["rooms"]) == 2
        assert session.run("read").fields["passage"] == "One of them moves."
        assert "Bran" in session.run("roll-on Sack dice=2").text
        assert "Giant rat 2" in session.run("enter Cellar").text
        assert session.run("place").text.count("✓") >= 3


def test_empress_spells_go_on_working_until_their_time_is_up(home):
    with opened(home, "the-salt-stair") as session:
        assert effects_on(session, "Sel") == ["Shield", "Enlarge"]
        assert effects_on(session, "Bandit") == ["Sleep"]
        # Shield gives a Hit Class of 17 in melee, and an attack must beat it.
        assert "needing 18" in session.run("attack Ogre Sel dice=2").text
        session.run("hurt Bandit 1")
        assert effects_on(session, "Bandit") == []
        session.run("wait 20min")
        assert effects_on(session, "Sel") == ["Enlarge"]


def test_seats_keep_their_grants_whispers_and_waiting_acts(home):
    with opened(home, "the-long-table") as session:
        seats = {seat["name"]: seat for seat in session.run("seats").fields["seats"]}
        pat, lee = seats["Pat"], seats["Lee"]
        assert (pat["characters"], pat["real_dice"], pat["options"]) == (["Ada"], True, ["mod"])
        assert (lee["characters"], lee["real_dice"], lee["waits"]) == (["Bo"], False, True)
        assert "The orc knows you." in session.run("log 100", seat="Lee").text
        assert "The orc knows you." not in session.run("log 100", seat="Pat").text
        # Ada's +3 needs a 9 against the disclosed Defense of 12.
        assert session.run("odds attack Ada Orc", seat="Pat").fields["chance"] == "3/5"
        assert session.run("answer dice=14", seat="Pat").fields["success"]
        assert "Bo attacks Orc" in session.run("approve Lee").text


def test_duels_apart_keep_their_takeback_and_proposal(home):
    with opened(home, "the-far-ladder") as session:
        duels = [(duel["challenger"], duel["awaits"]) for duel in state_of(session)["duels"]]
        assert duels == [("Cy", "accept"), ("Ada", "move")]
        assert field_by_name(session, "feint")["Ada"] == 80
        log = session.run("log 100").text
        assert "2 days a move" in log and "Ada takes back the move of turn 1" in log
        session.run("agree", seat="Pat")
        assert field_by_name(session, "draws") == {"Ada": 1, "Bo": 1, "Cy": 0, "Di": 0}
