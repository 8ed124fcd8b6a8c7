"""What an import has to say of how it read a file."""

from dataclasses import dataclass, field
from itertools import chain, count

from engine.core.text import hyphenated
from engine.words import listed

_MOST_NAMES = 5


@dataclass
class Report:
    """Each remark is made once, with the creatures that it is about, so that a long file's stays short."""

    _readings: dict[str, list[str]] = field(default_factory=dict)
    _defaults: dict[str, list[str]] = field(default_factory=dict)

    def say(self, sentence: str, about: str = "") -> None:
        names = self._readings.setdefault(sentence, [])
        if about and about not in names[-1:]:
            names.append(about)

    def default(self, what: str, name: str) -> None:
        """Record that the file did not give this creature's `what`, such as "hit points"."""
        self._defaults.setdefault(what, []).append(name)

    def unique_name(self, name: str, taken: set[str]) -> str:
        """Number a name that the file has used before, and add it to the ids that are `taken`."""
        numbered = (f"{name} ({number})" for number in count(2))
        unique = next(other for other in chain([name], numbered) if hyphenated(other) not in taken)
        taken.add(hyphenated(unique))
        if unique != name:
            self.say("The file has that name already, and a bestiary holds one of each.", unique)
        return unique

    def take_in(self, other: "Report") -> None:
        for own, theirs in ((self._readings, other._readings), (self._defaults, other._defaults)):
            for key, names in theirs.items():
                own.setdefault(key, []).extend(names)

    def readings(self) -> list[str]:
        return [
            f"{listed(names, most=_MOST_NAMES)}: {sentence}" if names else sentence
            for sentence, names in self._readings.items()
        ]

    def defaults(self) -> list[str]:
        return [
            f"A default stood in for the {what} of {listed(names, most=_MOST_NAMES)}."
            for what, names in self._defaults.items()
        ]
