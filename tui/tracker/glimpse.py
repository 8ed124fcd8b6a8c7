"""A party for the lobby's card. Players may be looking on, so it comes from their view."""

from functools import partial

from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from engine.tracker.views import players
from saves.session import Session
from tui.art.look import Look
from tui.screens.glimpse import Glimpse
from tui.tracker.likeness import likeness_in_view


def glimpse_party(session: Session[GmTable, TrackerContent]) -> list[Glimpse]:
    view = players.view(Scene(session.table, session.context()))
    return [
        Glimpse(
            who["name"],
            partial(Look.portrait, likeness=likeness_in_view(who)),
            (who["hp"], who["max_hp"]),
            [effect["name"] for effect in who["effects"]],
        )
        for who in view["characters"]
        if who["side"] == "party"
    ]
