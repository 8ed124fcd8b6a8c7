"""Turn order and effects as the manual tells them, in the plainest form."""

from dataclasses import dataclass, field

ROUND = 6


@dataclass(eq=False)
class Seat:
    """It outlasts its character until the fight ends, since effects may be tied to its turn."""

    name: str
    hp: int
    init: int | None
    arrival: int
    gone: bool = False
    effects: dict = field(default_factory=dict)

    @property
    def spot(self):
        return -self.init, self.arrival

    @property
    def able(self):
        return self.hp > 0 and not self.gone


@dataclass
class Tie:
    """Ends at an edge of the first turn of `seat` to come in `round` or later."""

    seat: Seat
    edge: str
    round: int = 0
    begun: bool = False


class Model:
    """An effect is a Tie, the time on the clock at which it ends, or None until cured."""

    def __init__(self):
        self.seats = []
        self.clock = 0
        self.round = 0
        self.acting = None
        self.to_come = set()
        self.had_turn = set()
        self.turn_spot = None

    @property
    def present(self):
        return [seat for seat in self.seats if not seat.gone]

    @property
    def anyone_able(self):
        return any(seat.able for seat in self.seats)

    @property
    def order(self):
        return [seat.name for seat in sorted(self.present, key=lambda seat: seat.spot)] if self.round else []

    def add(self, name, hp, init):
        self.seats.append(Seat(name, hp, init, len(self.seats)))
        self.place(self.seats[-1], init)

    def place(self, seat, init):
        seat.init = init
        if self.round and seat not in self.had_turn:
            if self.acting and seat.spot < self.turn_spot:
                self.to_come.discard(seat)
            else:
                self.to_come.add(seat)

    def remove(self, seat):
        seat.gone = True
        if seat is self.acting:
            self.next()

    def fight(self):
        self._start_round()
        self.next()

    def next(self):
        if self.acting:
            self._close(self.acting)
        self.acting = None
        while self.anyone_able and not self.acting:
            if not self.to_come:
                self.clock += ROUND
                self._expire()
                self._start_round()
            seat = min(self.to_come, key=lambda seat: seat.spot)
            self._open(seat)
            if seat.able:
                self.acting = seat
                self.turn_spot = seat.spot
            else:
                self._close(seat)

    def end(self):
        for holder, name, tie in self._ties():
            this_round = tie.begun or tie.seat in self.to_come
            due = max(tie.round, self.round if this_round else self.round + 1)
            holder.effects[name] = self.clock + (due - self.round) * ROUND
        self._expire()
        for seat in self.seats:
            seat.init = None
        self.round = 0
        self.acting = None

    def _start_round(self):
        self.round += 1
        self.had_turn = set()
        self.to_come = {seat for seat in self.seats if seat.init is not None}

    def _open(self, seat):
        self.to_come.remove(seat)
        self.had_turn.add(seat)
        for holder, name, tie in self._ties():
            if tie.seat is seat and self.round >= tie.round:
                tie.begun = True
                if tie.edge == "start":
                    del holder.effects[name]

    def _close(self, seat):
        for holder, name, tie in self._ties():
            if tie.seat is seat and tie.begun:
                del holder.effects[name]

    def _ties(self):
        return [
            (seat, name, ending)
            for seat in self.seats
            for name, ending in seat.effects.items()
            if isinstance(ending, Tie)
        ]

    def _expire(self):
        for seat in self.seats:
            seat.effects = {
                name: ending
                for name, ending in seat.effects.items()
                if not isinstance(ending, int) or ending > self.clock
            }
