"""Doing as a client does: finding an action in a view, and spelling it."""

from engine.core.commands.offer import line_of


def action(player, title, seat="Pat"):
    (found,) = [offered for offered in player.session.view(seat).actions if offered.title == title]
    return found


def titles(player, seat="Pat", urgent=None):
    offered = player.session.view(seat).actions
    return [action.title for action in offered if urgent in (None, action.urgent)]


def line_for(player, action, target=None, /, **fields):
    values = {**action.args, **(target.args if target else {}), **fields}
    return line_of(player.session.game.verbs[action.verb], values)


def chances(action):
    """Give the texts of each target's chances, by its title."""
    return {target.title: [chance.text for chance in target.chances] for target in action.targets}
