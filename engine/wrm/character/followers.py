"""The familiars, henchmen and troops that talents bring to the table."""

from typing import Annotated

from engine.core.commands.kinds import Listed, Name
from engine.core.lookup import entry_called
from engine.core.text import folded
from engine.tracker.arguments import Suggested
from engine.tracker.roster.bestiary import find_or_improvise
from engine.tracker.roster.verbs import Count, bring_in, join_fight
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Group
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect
from engine.words import listed
from engine.wrm.arguments import Who
from engine.wrm.content import Follower, Talent, WrmContent
from engine.wrm.state import Hero, WrmScene, WrmScope, WrmTable

verb = SceneVerbs()


def _followers(scope: WrmScope) -> dict[str, Follower]:
    return scope.content.followers


def _kind_names(scope: WrmScope) -> list[str]:
    return [kind for entry in scope.content.followers.values() for kind in entry.kinds]


def brought_by(content: WrmContent, talent: Talent) -> list[Follower]:
    """List the sorts of follower that a talent brings."""
    return [
        entry for entry in content.followers.values() if content.talents[entry.talent].name == talent.name
    ]


def following(table: WrmTable, leader: Hero, entry: Follower) -> list[Hero]:
    """List someone's living followers of one sort."""
    found = []
    for who in table.roster():
        bond = who.marked("follower")
        if bond and bond.source == leader.id and bond.name == entry.name and not who.is_dead:
            found.append(who)
    return found


@verb("Bring a familiar, henchman or troops")
def follower(
    scene: WrmScene,
    who: Who,
    sort: Annotated[tuple[str, Follower], Listed(_followers, "follower"), "Which follower"],
    xn: Count = 0,
    *,
    kind: Annotated[str, Suggested(_kind_names), "Kind, if not the usual"] = "",
    name: Annotated[str, Name(), "Their name"] = "",
) -> None:
    """Add the follower that a talent gives, on their leader's side, with the numbers of a bestiary entry."""
    _, entry = sort
    content = scene.ctx.content
    talent = content.talents[entry.talent]
    scene.ctx.require(who.has_talent(talent.name), f"{who.name} lacks the talent {talent.name}.")
    _require_room(scene, who, entry, xn or 1)

    _, usual = entry_called(entry.kinds[0], content.bestiary, "monster")
    monster = find_or_improvise(scene, kind, {}) if kind else usual
    if folded(monster.name) not in map(folded, entry.kinds):
        scene.ctx.remark(f"{talent.name} usually brings one of these: {listed(entry.kinds, 'or')}.")
    if name:
        scene.table.check_name_free(name)
        monster = monster.but(name=name)

    arrived = bring_in(scene, Group(monster, count=xn, side=who.side, hidden=who.hidden))
    bond = Effect(name=entry.name, about=entry.about, source=who.id, marks={"follower": 1})
    for newcomer in arrived:
        effects.put_on(scene, newcomer, bond)
    join_fight(scene, arrived)


def _require_room(scene: WrmScene, who: Hero, entry: Follower, count: int) -> None:
    if not entry.most:
        return
    present = [other.name for other in following(scene.table, who, entry)]
    refusal = f"{who.name} can have only {entry.most} {entry.name} at a time"
    refusal += f", and has {listed(present)}." if present else "."
    scene.ctx.require(len(present) + count <= entry.most, refusal)
