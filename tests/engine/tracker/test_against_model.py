from string import ascii_lowercase

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.engine.tracker.model import ROUND, Model, Tie
from tests.player import Player

HP = 5
# Few initiatives, so that ties are common.
inits = st.integers(0, 4)
picks = st.just("acting") | st.integers(0, 5)
marks = st.sampled_from(["red", "green", "blue", "grey"])
words = st.sampled_from(["until", "through"])

someone = precondition(lambda self: self.model.present)
fighting = precondition(lambda self: self.model.round)
acting = precondition(lambda self: self.model.acting)


class Fight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.gm = Player("generic")
        self.model = Model()

    def teardown(self):
        self.gm.session.close()

    def seat(self, pick):
        present = self.model.present
        if pick == "acting":
            return self.model.acting or present[0]
        return present[pick % len(present)]

    @initialize(first=st.lists(inits, min_size=2, max_size=4))
    def begin(self, first):
        for init in first:
            self.add(init)
        self.fight(0)

    @rule(init=inits)
    def add(self, init):
        first, second = divmod(len(self.model.seats), len(ascii_lowercase))
        name = f"Wight{ascii_lowercase[first]}{ascii_lowercase[second]}"
        self.gm.do(f"add {name} hp={HP} init={init}")
        self.model.add(name, HP, init)

    @someone
    @rule(pick=picks)
    def remove(self, pick):
        seat = self.seat(pick)
        self.gm.do(f"remove {seat.name}")
        self.model.remove(seat)

    @someone
    @rule(pick=picks, init=inits)
    def init(self, pick, init):
        seat = self.seat(pick)
        self.gm.do(f"init {seat.name} {init}")
        self.model.place(seat, init)

    @someone
    @rule(pick=picks)
    def fell_or_heal(self, pick):
        seat = self.seat(pick)
        verb = "hurt" if seat.hp else "heal"
        self.gm.do(f"{verb} {seat.name} 9")
        seat.hp = HP - seat.hp

    @fighting
    @rule(times=st.integers(1, 4))
    def next(self, times):
        for _ in range(times):
            if self.model.anyone_able:
                self.gm.do("next")
                self.model.next()
            else:
                self.gm.refused("next")
            self.agree()

    @someone
    @rule(pick=picks, name=marks, rounds=st.integers(1, 3))
    def effect_for(self, pick, name, rounds):
        seat = self.seat(pick)
        model = self.model
        self.gm.do(f"effect {seat.name} {name} for={rounds}r")
        if model.acting:
            seat.effects[name] = Tie(model.acting, "start", model.round + rounds)
        else:
            seat.effects[name] = model.clock + rounds * ROUND

    @acting
    @rule(pick=picks, name=marks, whose=picks, word=words)
    def effect_tied(self, pick, name, whose, word):
        seat = self.seat(pick)
        other = self.seat(whose)
        self.gm.do(f"effect {seat.name} {name} {word}={other.name}")
        seat.effects[name] = Tie(other, "start" if word == "until" else "end")

    @acting
    @rule(whose=picks, word=words, before=inits, after=inits)
    def effect_tied_to_a_turn_that_moves(self, whose, word, before, after):
        self.init(whose, before)
        self.effect_tied("acting", "gold", whose, word)
        self.init(whose, after)

    @precondition(lambda self: self.model.round > 1)
    @rule()
    def end(self):
        self.gm.do("end")
        self.model.end()

    @precondition(lambda self: not self.model.round and self.model.anyone_able)
    @rule(first=inits)
    def fight(self, first):
        for place, seat in enumerate(self.model.present):
            if seat.init is None:
                seat.init = (first + 3 * place) % 5
                self.gm.do(f"init {seat.name} {seat.init}")
        self.gm.do("fight")
        self.model.fight()

    @invariant()
    def agree(self):
        state = self.gm.state
        model = self.model
        assert state["round"] == model.round
        assert state["turn"] == (model.acting.name if model.acting else None)
        assert state["order"] == model.order
        assert state["clock"] == model.clock
        shown = {}
        for who in state["characters"]:
            shown[who["name"]] = (who["hp"], {effect["name"] for effect in who["effects"]})
        assert shown == {seat.name: (seat.hp, set(seat.effects)) for seat in model.present}


def test_no_turn_is_skipped_repeated_or_moved_and_every_effect_ends_on_time():
    # Shrinking replays on disk and takes minutes. Add Phase.shrink to study a failure.
    run_state_machine_as_test(
        Fight, settings=settings(max_examples=50, stateful_step_count=35, phases=[Phase.generate])
    )
