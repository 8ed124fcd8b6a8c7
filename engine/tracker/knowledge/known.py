"""The table as a seat knows it: a table like any other, which holds no secret.

Sheets, offers, odds, completion and the wording of refusals all come from running the game's own rules on
it, and so none of them can tell a secret, whatever a rule looks at.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from engine.core.seat import SPECTATOR, Seat
from engine.tracker.computer.temper import PLAIN
from engine.tracker.fight.stored import Fight
from engine.tracker.roster.transfer import on_the_clock
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable
from engine.tracker.time.stored import Effect


def is_in_sight(who: Combatant, seat: Seat) -> bool:
    return seat.holds(who.id) or not (who.hidden or who.waits_at)


def known_scene(scene: Scene, seat: Seat) -> Scene:
    """Build the table that a seat knows. While a hidden character acts, that is the one from before."""
    now = scene.table
    then = _last_seen(scene, seat)
    held = (*now.held_by(seat), *then.held_by(seat))
    # Holding someone tells a seat nothing more, if they are of the party and in plain sight.
    is_privy = any(who.side != "party" or who.hidden or who.waits_at for who in held)
    viewer = seat if is_privy else SPECTATOR
    table = scene.ctx.reuse.result(
        ("known table", viewer.name), (now, then, viewer), lambda: _known_table(scene, then, viewer)
    )
    return Scene(table, replace(scene.ctx, seat=seat))


def _known_table(scene: Scene, then: GmTable, seat: Seat) -> GmTable:
    now = scene.table
    in_sight = [who for who in then.roster() if is_in_sight(who, seat)]
    in_sight = [who for who in in_sight if is_in_sight(now.characters.get(who.id, who), seat)]
    ids = {who.id for who in in_sight}
    open_to_it = [who for who in in_sight if who.side == "party" or seat.holds(who.id)]
    blank = type(now)(
        **scene.game.open_table_fields(Scene(then, scene.ctx), open_to_it),
        options=then.options,
        packs=now.packs,
        seats=now.seats,
        clock=then.clock,
        dawn=then.dawn,
        real_dice=now.real_dice,
        solo=now.solo,
        standoff=now.standoff,
        fight=_known_fight(then.fight, ids) if then.fight else None,
        arrivals=max(map(int, ids), default=0),
    )
    known = Scene(blank, replace(scene.ctx, seat=seat))
    strangers = _Strangers(known)
    characters = {}
    for who in in_sight:
        if who.side == "party" or seat.holds(who.id):
            characters[who.id] = _without_secrets(then, who, ids, now.characters.get(who.id, who))
        elif then.numbers_are_known(who):
            bare = _without_secrets(then, who, ids, who).but(notes=(), counters={}, temp_hp=0, temper=PLAIN)
            characters[who.id] = strangers.with_vague_health(bare, who)
        else:
            characters[who.id] = strangers.stand_in(who)
    return known.table.but(characters=characters)


def corner_of(known: GmTable, who: Combatant, others: Iterable[str]) -> GmTable:
    """Cut a known table down to someone, those whose turns end their effects, and these `others`."""
    cues = [effect.cue.who for effect in who.effects.values() if effect.cue]
    ids = {who.id, *cues, *others}
    # Some games roll initiative anew in every round, and no seat's sheet shows it.
    characters = {id_: kept.but(init=None, seat=0) for id_, kept in known.characters.items() if id_ in ids}
    return known.but(characters=characters, fight=_known_fight(known.fight, ids) if known.fight else None)


def without_time(table: GmTable) -> GmTable:
    """Blank a table's clock, round and turn, so that it equals itself at any other moment of a fight."""
    return table.but(clock=0, fight=Fight(0) if table.fight else None)


def _last_seen(scene: Scene, seat: Seat) -> GmTable:
    """Return the table as it was when a veil fell, but for the seat's own if it has acted since."""
    now = scene.table
    veil = now.veil
    if veil is None or (now.actor and seat.holds(now.actor.id)):
        return now
    past = scene.ctx.past
    moment = (now, past, past.next_number)
    then = scene.ctx.reuse.result("before the veil", moment, lambda: past.table_before(veil.entry + 1, now))
    since = takewhile(lambda entry: entry.number > veil.entry, past.standing())
    if any(entry.seat == seat.name for entry in since):
        return then.put(*now.held_by(seat))
    return then


def _known_fight(fight: Fight, ids: set[str]) -> Fight:
    places = {id_: place.but(struck="") for id_, place in fight.places.items() if id_ in ids}
    return Fight(fight.round, fight.turn if fight.turn in ids else None, places=places)


def _without_secrets(table: GmTable, who: Combatant, ids: set[str], now: Combatant) -> Combatant:
    effects = {}
    for key, effect in who.effects.items():
        if effect.secret:
            continue
        ends_with_someone_unseen = effect.cue is not None and effect.cue.who not in ids
        effects[key] = on_the_clock(table, effect) if ends_with_someone_unseen else effect
    # Even under a veil, a note is withdrawn at once.
    notes = tuple(note for note in who.notes if not note.secret and note in now.notes)
    # Which label is free depends on who is hidden.
    return who.but(effects=effects, notes=notes, label="", hidden=False)


def _plain_to_see(effect: Effect) -> Effect:
    """Keep of a stranger's effect its name, and what decides how many d20s are rolled against them."""
    edge = effect.edges.get("defense")
    return Effect(name=effect.name, edges={"defense": edge} if edge else {})


class _Strangers:
    """Makes those outside the party as the players know them: by name, and as standing or down."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._ordinary: Combatant | None = None

    def with_vague_health(self, known: Combatant, who: Combatant) -> Combatant:
        return known.but(hp=0 if self._scene.game.health.is_down(who) else 1, max_hp=1, kind=who.name)

    def stand_in(self, who: Combatant) -> Combatant:
        """Make someone with the game's ordinary numbers, and nothing of `who` but what is plain to see."""
        if self._ordinary is None:
            roster = self._scene.game.roster
            plain = Combatant(id="0", name="Stranger", hp=1, max_hp=1)
            self._ordinary = roster.from_monster(self._scene, plain, roster.improvise(plain.name))
        public = {key: effect for key, effect in who.effects.items() if not effect.secret}
        named = self._ordinary.but(
            id=who.id,
            name=who.name,
            side=who.side,
            sitting_out=who.sitting_out,
            effects={key: _plain_to_see(effect) for key, effect in public.items()},
        )
        return self.with_vague_health(named, who)
