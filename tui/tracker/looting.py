"""Starts the form for looting with the likeliest bodies and taker."""

from engine.tracker.hooks import GameCombatant
from engine.tracker.roster.belongings import things_of
from engine.tracker.scene import Scene
from engine.words import listed
from tui.screens.table import TablePage
from tui.tracker.board.board import Board


def offer_loot(page: TablePage, scene: Scene, board: Board[GameCombatant]) -> None:
    is_down = scene.game.health.is_down
    looted = [foe for foe in scene.table.present("foes") if is_down(foe)]
    if board.marked_ids or not looted:
        looted = list(board.targets)
    laden = [who.name for who in looted if any(thing.count for thing in things_of(who))]
    if not laden:
        names = listed([who.name for who in looted], most=3)
        page.show_notice(f"There is nothing to take from {names}.")
        return
    party = scene.table.present("party")
    takers = [who.name for who in party if not is_down(who) and who not in looted]
    page.open_form("loot", {"who": laden, "to": takers[0] if takers else ""})
