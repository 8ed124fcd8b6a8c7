from content.network import analyst
from engine.astral.computer.course import course_of
from engine.astral.ladder.past_duels import finished_duels


def test_a_course_follows_one_wizard_from_the_start_to_the_result(astral):
    astral.duel()
    astral.do("attack dice=100,1", "attack dice=1,100", "attack dice=100,1")
    entries = next(finished_duels(astral.session.past)).entries(astral.session.past)
    ada, bo = (course_of(analyst(astral.table.rules), entries, who.id) for who in astral.table.roster())
    assert [point.turn for point in ada] == [0, 1, 2, 3]
    assert ada[0].chance < 0.8 < ada[1].chance and ada[-1].chance == 1
    assert all(abs(own.chance + other.chance - 1) < 1e-9 for own, other in zip(ada, bo, strict=True))
