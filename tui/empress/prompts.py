"""What typed harm becomes."""

from collections.abc import Sequence

from engine.core.commands.grammar import spell
from engine.core.text import folded
from engine.empress.arguments import PAIRS
from engine.empress.content import ABILITIES, HARMS, SAVES
from engine.empress.state import Adventurer
from tui.dialogs.prompt import Suggestion
from tui.tracker import prompts


def harms(victims: Sequence[Adventurer], healing: bool, typed: str) -> list[Suggestion]:
    """From an amount, and any first letters of an ability and a harm: 3, 2 dex, d4 mental fat."""
    words, options = prompts.split(typed)
    amount = " ".join(word for word in words if not word.isalpha())
    wanted, names = [folded(word) for word in words if word.isalpha()], [one.name for one in victims]
    found = [("hit points", "hp", spell("heal" if healing else "hurt", names))]
    places = [("physical", "fatigue"), ("mental", "fatigue")]
    places[:0] = [(one, "damage") for one in SAVES]
    places += [
        (one, harm)
        for harm in HARMS
        for one in (*ABILITIES, "physical", "mental")
        if (one, harm) not in places
    ]
    for where, harm in places:
        which = PAIRS.get(where, [where])
        if not healing or any(
            getattr(one.abilities[name], harm) for one in victims for name in ABILITIES if name in which
        ):
            found.append(
                (
                    f"{where} {harm}",
                    "",
                    spell("mend", names, where, of=harm) if healing else spell(harm, names, where),
                )
            )
    return [
        Suggestion(f"{amount} {label}", " ".join([start, amount, *options]))
        for label, alias, start in found
        if amount and _spells_out(wanted, [*label.split(), alias])
    ]


def _spells_out(typed: list[str], words: list[str]) -> bool:
    """Each typed word starts one of the words, in order."""
    left = iter(words)
    return all(any(word.startswith(start) for word in left) for start in typed)
