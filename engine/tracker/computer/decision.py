"""One thing that the computer may do, which can be spelt as a command or run without being read."""

from collections.abc import Callable, Mapping
from typing import Concatenate, ParamSpec, TypeVar

from msgspec import Struct

from engine.core.commands.grammar import spell_value
from engine.core.text import folded
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable

Arguments = ParamSpec("Arguments")
AnyScene = TypeVar("AnyScene", bound=Scene)


class Decision(Struct, frozen=True):
    """The function of a verb, with its words and options as that function takes them."""

    verb: Callable[..., None]
    words: tuple[object, ...]
    options: Mapping[str, object]

    def run(self, scene: Scene) -> None:
        """Do it, or raise the verb's `Refusal`. The characters among its words become the scene's own."""
        words: list[object] = []
        for word in self.words:
            if isinstance(word, list):
                words.append(list(map(scene.__getitem__, word)))
            else:
                words.append(scene[word] if isinstance(word, Combatant) else word)
        self.verb(scene, *words, **self.options)

    def line(self, table: GmTable) -> str:
        """Spell it as a GM would type it."""
        parts = [_as_typed(self.verb.__name__)]
        parts += [spell_value(_named(table, word)) for word in self.words if word]
        for key, value in self.options.items():
            if value:
                parts.append(f"{_as_typed(key)}={spell_value(_named(table, value))}")
        return " ".join(parts)


def choose(
    verb: Callable[Concatenate[AnyScene, Arguments], None],
    /,
    *words: Arguments.args,
    **options: Arguments.kwargs,
) -> Decision:
    """Choose a verb's arguments now, and leave its scene for later."""
    return Decision(verb, words, options)


def _as_typed(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def _named(table: GmTable, value: object) -> object:
    """Put names in the place of characters. One whose name would not single them out goes by their label."""
    if isinstance(value, list):
        return [_named(table, who) for who in value]
    if not isinstance(value, Combatant):
        return value
    who = table.characters[value.id]
    others = (other for other in table.characters.values() if other.id != who.id)
    is_shared = any(folded(who.name) == folded(other.name) for other in others)
    return who.label if is_shared else who.name
