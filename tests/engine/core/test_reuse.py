import pytest

from engine.core.reuse import Reuse
from tests.player import Player


def test_work_is_done_again_only_when_its_inputs_change():
    reuse = Reuse()
    assert reuse.result("sum", (1, 2), lambda: 3) == 3
    assert reuse.result("sum", (1, 2), lambda: "done again") == 3
    assert reuse.result("product", (1, 2), lambda: 2) == 2
    assert reuse.result("sum", (2, 2), lambda: 4) == 4


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_a_view_is_the_same_whichever_were_built_before_it(game):
    with Player(game) as gm:
        gm.do("add Ada hp=20 side=party", "add Bo hp=20 side=party", "add Orc hp=20 side=foes")
        gm.do("invite Pat Ada", "invite Sam Bo")
        story = ["whisper Pat Psst", "hurt Bo 2", "hide Ada", "hurt Ada 3", "fight", *["next"] * 3]
        for line in [*story, "undo", "reveal Ada", "hide Bo", "undo"]:
            gm.do(line)
            if line in ("hurt Ada 3", "next"):
                gm.session.run("roll d20", seat="Pat")
            for seat in ("Pat", "Sam", "spectator"):
                ctx = gm.session.context(seat=seat)
                assert gm.session.view(seat) == ctx.game.seat_view(gm.table, ctx, ctx.seat)


def test_readers_share_a_stream_as_far_as_any_has_read():
    reuse = Reuse()
    source = iter(range(4))
    assert next(reuse.each("count", (), lambda: source)) == 0
    assert next(source) == 1
    assert list(reuse.each("count", (), lambda: iter(()))) == [0, 2, 3]


def test_a_stream_that_failed_is_begun_again():
    reuse = Reuse()
    with pytest.raises(ZeroDivisionError):
        list(reuse.each("shares", (), lambda: (6 // n for n in (1, 0, 2))))
    assert list(reuse.each("shares", (), lambda: iter((6, 3)))) == [6, 3]
