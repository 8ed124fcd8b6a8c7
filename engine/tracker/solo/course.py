"""Carries a story on after each command, until the players have something to decide."""

from engine.tracker.adventure.current import adventure_of
from engine.tracker.adventure.parsed import Adventure, Branch, Passage, Place, Step
from engine.tracker.adventure.stored import Ending, Sequel
from engine.tracker.adventure.verbs import go_to, note_visit
from engine.tracker.fight import turns
from engine.tracker.fight.verbs import end, start_fight
from engine.tracker.random_tables.hints import standing_halt
from engine.tracker.roster.verbs import reveal
from engine.tracker.scene import Scene
from engine.tracker.solo.events import StoryEnded
from engine.tracker.solo.standing import has_fallen
from engine.tracker.solo.steps import Telling, run_row_hooks, try_hook

FALLEN = "The party has fallen"
_MOST_STEPS = 200
"""Places whose arrivals lead to each other, or a long rest that is often broken, would go on and on."""
_MOST_IDLE_ROUNDS = 100
MOST_ROUNDS = 50
"""Foes who have not won by the end of this round give up."""


def carry_on(scene: Scene) -> None:
    """Do whatever needs no decision. It goes by the table alone, so doing it twice changes nothing more."""
    adventure = adventure_of(scene.table, scene.ctx.game)
    if adventure is None:
        return
    step = _step_with_no_gm if scene.table.solo else _step_with_a_gm
    # Whoever typed a command's dice could not know what it would lead to.
    with scene.ctx.dice.rolling_the_rest():
        for _ in range(_MOST_STEPS):
            if not step(scene, adventure):
                return
    scene.alter(progress=scene.table.progress.but(sequel=None, returning=False), halt=None)


def end_story(scene: Scene, title: str, won: bool) -> None:
    progress = scene.table.progress.but(ending=Ending(title, won), sequel=None, returning=False)
    scene.alter(progress=progress, standoff=False)
    scene.events.append(StoryEnded(title, won))


def keep_sequel(scene: Scene, sequel: Sequel) -> None:
    """Keep what is left to do, unless the story has ended meanwhile."""
    if scene.table.progress.ending is None:
        scene.alter(progress=scene.table.progress.but(sequel=sequel))


def _here(scene: Scene, adventure: Adventure) -> Place:
    return adventure.places.get(scene.table.progress.place, adventure.opening)


def _step_with_a_gm(scene: Scene, adventure: Adventure) -> bool:
    """Finish a choice that the GM picked. Its fight is the GM's to start and to end."""
    sequel = scene.table.progress.sequel
    if sequel is None or scene.table.fight:
        return False
    if has_fallen(scene):
        _lose(scene, adventure)
    elif sequel.is_hostile and any(not foe.hidden for foe in scene.standing("foes")):
        return False
    else:
        _follow(scene, adventure, sequel)
    return True


def _step_with_no_gm(scene: Scene, adventure: Adventure) -> bool:
    """Take one step, and say whether there may be another."""
    table = scene.table
    progress = table.progress
    place = _here(scene, adventure)
    foes = scene.standing("foes")
    if table.standoff and (table.fight or not foes or has_fallen(scene)):
        scene.alter(standoff=False)
    elif table.fight and (progress.ending or not foes or has_fallen(scene)):
        end(scene)
    elif progress.ending or not table.present("party"):
        return False
    elif has_fallen(scene):
        _lose(scene, adventure)
    elif table.row_hooks:
        run_row_hooks(scene, None)
    elif foes:
        return not table.standoff and _fight_on(scene)
    elif table.halt:
        if not (standing_halt(table) and try_hook(scene, "resume", None)):
            scene.alter(halt=None)
    elif progress.sequel:
        _follow(scene, adventure, progress.sequel)
    elif progress.returning or not progress.at(place.name).arrived:
        _arrive(scene, adventure, place)
    else:
        return False
    return True


def _fight_on(scene: Scene) -> bool:
    """See that there is a fight, and that it is someone's turn. Say whether that changed anything."""
    before = scene.table
    if hidden := [foe for foe in scene.standing("foes") if foe.hidden]:
        reveal(scene, hidden)
    sequel = scene.table.progress.sequel
    if sequel and not sequel.is_hostile:
        keep_sequel(scene, sequel.but(is_hostile=True))
    if scene.table.fight is None and turns.anyone_can_act(scene):
        start_fight(scene)
    for _ in range(_MOST_IDLE_ROUNDS):
        if scene.table.fight is None or scene.table.actor or not turns.can_go_on(scene):
            break
        turns.advance(scene)
    is_stalemate = scene.table.fight is not None and scene.table.fight.round > MOST_ROUNDS
    if (scene.table.actor is None or is_stalemate) and scene.standing("party"):
        # Nobody on either side can act, or can hit, so the fight would never end.
        turns.depart(scene, scene.standing("foes"), for_good=True)
    return scene.table != before


def _branches(place: Place, sequel: Sequel | None, kind: str) -> list[Branch]:
    numbers = sequel.branches if sequel else ()
    return [branch for branch in place.branches() if branch.number in numbers and branch.kind == kind]


def _tell(scene: Scene, place: Place, steps: list[Step], hero: str = "", destination: str = "") -> None:
    telling = Telling(scene, place, scene.table.characters.get(hero), destination=destination)
    telling.play(steps)
    keep_sequel(scene, telling.sequel())


def _follow(scene: Scene, adventure: Adventure, sequel: Sequel) -> None:
    """Tell what follows a fight that is won, or else go where the choice leads."""
    place = _here(scene, adventure)
    scene.alter(progress=scene.table.progress.but(sequel=None))
    won = _branches(place, sequel, "won") if sequel.is_hostile else []
    if won:
        steps = [step for branch in won for step in branch.steps]
        _tell(scene, place, steps, sequel.hero, sequel.destination)
    elif sequel.destination in adventure.places:
        go_to(scene, adventure.places[sequel.destination])


def _lose(scene: Scene, adventure: Adventure) -> None:
    place = _here(scene, adventure)
    sequel = scene.table.progress.sequel
    lost = _branches(place, sequel, "lost")
    scene.alter(progress=scene.table.progress.but(sequel=None))
    if sequel and lost:
        turns.depart(scene, scene.standing("foes"), for_good=True)
        for hero in scene.table.present("party"):
            scene.game.health.bring_round(scene, hero)
            scene.say("comes round", scene[hero])
        scene.alter(halt=None, row_hooks=())
        _tell(scene, place, [step for branch in lost for step in branch.steps], sequel.hero)
    elif scene.table.solo:
        end_story(scene, FALLEN, won=False)


def _arrive(scene: Scene, adventure: Adventure, place: Place) -> None:
    progress = scene.table.progress
    visit = progress.at(place.name)
    scene.alter(progress=progress.but(returning=False))
    note_visit(scene, place, visit.but(arrived=True))
    steps = place.on_return() if visit.arrived else place.on_arrival()
    unread = [step for step in steps if not (isinstance(step, Passage) and step.number in visit.read)]
    first = first_place(adventure) if place is adventure.opening else ""
    _tell(scene, place, steps if visit.arrived else unread, destination=first)


def first_place(adventure: Adventure) -> str:
    """Name the place that the story goes to by itself from its opening. It is none if that has choices."""
    opening = adventure.opening
    if opening.choices():
        return ""
    return opening.exits[0].place if opening.exits else next(iter(adventure.places), "")
