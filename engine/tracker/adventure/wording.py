"""Turns a hook as its author wrote it into whole commands: who is left unnamed, and who `party` is."""

import re
from collections.abc import Sequence

from engine.core.commands.grammar import Token, items, quoted, tokens, unquoted
from engine.core.commands.kinds import Several, Someone
from engine.core.commands.parser import verb_of
from engine.core.commands.verb import Argument, Verb
from engine.core.text import folded
from engine.refusal import Illegal, Malformed
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant

PARTY = "party"
_GROUPS = (PARTY, "foes", "neutrals", "all")
_AMOUNT = re.compile(r"[+-]?[0-9]|[dD][0-9%]")
_ACTED_UPON = ("npc", "past", "patient", "foes")
"""The arguments that an author would name while leaving the actor to be chosen, as in `react Miller`."""


class Unnamed(Malformed):
    """A hook cannot run until someone is chosen for its `argument`."""

    def __init__(self, command: str, argument: Argument) -> None:
        super().__init__(f"{command} needs someone for {argument.key.upper()}. Add who=NAME.")
        self.argument = argument


def takes_people(argument: Argument) -> bool:
    kind = argument.kind
    return isinstance(kind.kind if isinstance(kind, Several) else kind, Someone)


def wanted(scene: Scene, command: str) -> Argument | None:
    """Return the argument that a hook leaves to be chosen, if any. Refuse if the hook names no verb."""
    command = scene.game.spelled_out(scene, command)
    verb = verb_of(command, scene.table, scene.ctx)
    people = [word for word in verb.words if word.required and takes_people(word)]
    if not people:
        return None
    words = _words(command)
    is_short = len(words) < sum(word.required for word in verb.words)
    if not words:
        return people[0]
    is_named = _names_someone(scene, words[0])
    if len(people) == 1:
        # Dice with spaces in them, as in `hurt d6 + 1`, make up the count of words by themselves.
        starts_with_amount = bool(_AMOUNT.match(words[0].raw))
        return people[0] if not is_named and (is_short or starts_with_amount) else None
    if not is_short:
        return None
    return people[0] if people[1].name in _ACTED_UPON else people[1]


def whole_commands(scene: Scene, command: str, who: Sequence[Combatant] = ()) -> list[str]:
    """Spell the commands that a hook comes to, with `who` for the one unnamed or in place of `party`.

    There is one command, unless several people fall to an argument that takes one at a time.
    """
    argument = wanted(scene, command)
    command = scene.game.spelled_out(scene, command)
    verb = verb_of(command, scene.table, scene.ctx)
    if argument and not who:
        raise Unnamed(command, argument)
    if argument:
        words = _words(command)
        place = verb.words.index(argument)
        at = words[place - 1].end if 0 < place <= len(words) else tokens(command)[0].end
        return [f"{command[:at]} {names}{command[at:]}" for names in _spelled(argument, who)]
    for argument, token in _people_named(verb, command):
        if _is_party(scene, token) and (who or not isinstance(argument.kind, Several)):
            chosen = who or scene.table.present("party")
            if not chosen:
                raise Illegal(f'"{PARTY}" is nobody yet.')
            start = token.end - len(token.raw)
            return [command[:start] + names + command[token.end :] for names in _spelled(argument, chosen)]
    if who:
        raise Malformed(f"{command} leaves nobody to be chosen, so it takes no who=.")
    return [command]


def names_party(scene: Scene, command: str) -> bool:
    command = scene.game.spelled_out(scene, command)
    verb = verb_of(command, scene.table, scene.ctx)
    return any(_is_party(scene, token) for _, token in _people_named(verb, command))


def _words(command: str) -> list[Token]:
    return [token for token in tokens(command)[1:] if not token.key]


def _people_named(verb: Verb, command: str) -> list[tuple[Argument, Token]]:
    """Pair each argument that takes people with what the command gives for it."""
    pairs = list(zip(verb.words, _words(command), strict=False))
    pairs += [(verb.options[token.key], token) for token in tokens(command) if token.key in verb.options]
    return [(argument, token) for argument, token in pairs if takes_people(argument)]


def _names_at_table(scene: Scene) -> set[str]:
    return {folded(who.name) for who in scene.table.characters.values()}


def _names_someone(scene: Scene, word: Token) -> bool:
    known = _names_at_table(scene) | set(_GROUPS)
    return any(folded(unquoted(item)) in known for item in items(word.raw))


def _is_party(scene: Scene, token: Token) -> bool:
    return folded(unquoted(token.raw)) == PARTY and PARTY not in _names_at_table(scene)


def _spelled(argument: Argument, people: Sequence[Combatant]) -> list[str]:
    names = [quoted(who.name) for who in people]
    return [",".join(names)] if isinstance(argument.kind, Several) else names
