"""Like dice that are rolled together, and what is done to each of them."""

from fractions import Fraction
from itertools import pairwise
from operator import eq, ge, gt, le, lt, ne

from msgspec import Struct

_TESTS = {"=": eq, "<>": ne, "<": lt, "<=": le, ">": gt, ">=": ge}


class Comparison(Struct, frozen=True):
    """A test of a face, such as >=8. The signs < and > are strict."""

    sign: str
    number: int

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    def holds(self, face: int) -> bool:
        return bool(_TESTS[self.sign](face, self.number))

    @property
    def after_a_letter(self) -> str:
        """Its spelling in r1 or r<3, where = goes without saying."""
        return str(self.number) if self.sign == "=" and self.number >= 0 else str(self)


class Modifiers(Struct, frozen=True):
    """What sets dice apart from plain ones. A face is rerolled, then floored and capped, then counted."""

    fate: bool = False
    """The three faces are -1, 0 and 1."""
    rerolls: tuple[Comparison, ...] = ()
    rerolls_once: bool = False
    floor: int | None = None
    cap: int | None = None
    explodes_on: Comparison | None = None
    """The faces that explode, if not just the top one. They are tested before the floor and the cap."""
    success: Comparison | None = None
    """With this, the total is the number of dice that pass."""
    counts_each_face: bool = False
    """Each face of a die that explodes may be a success, and not just their sum."""

    def is_rerolled(self, face: int) -> bool:
        return any(reroll.holds(face) for reroll in self.rerolls)

    def worth(self, face: int) -> int:
        """Return what a face counts as, between the floor and the cap."""
        if self.floor is not None and face < self.floor:
            return self.floor
        if self.cap is not None and face > self.cap:
            return self.cap
        return face

    def score(self, worth: int) -> int:
        """Return what a die adds to the total: its worth, or 1 or 0 where successes are counted."""
        if self.success is None:
            return worth
        return 1 if self.success.holds(worth) else 0


PLAIN = Modifiers()


class Pool(Struct, frozen=True):
    """Like dice rolled together. `keep` counts the highest, or the lowest if negative; 0 keeps all."""

    count: int
    sides: int
    keep: int = 0
    explodes: bool = False
    kept_explodes: bool = False
    """The one die kept explodes, after the choice."""
    modifiers: Modifiers | None = None
    """None for plain dice, which are rolled and worked out by quicker means."""

    def __str__(self) -> str:
        text = self.spell_from_d(spell_keep(self.keep) if self.keep else "")
        return f"{self.count}{text}" if self.count > 1 else text

    def spell_from_d(self, keeping: str) -> str:
        """Spell all but the number of dice, with `keeping` for which of them count."""
        rules = self.modifiers
        if rules is None:
            return f"d{self.sides}{'!' if self.explodes else ''}{keeping}{'!' if self.kept_explodes else ''}"
        text = "dF" if rules.fate else f"d{self.sides}"
        for reroll in rules.rerolls:
            text += f"{'ro' if rules.rerolls_once else 'r'}{reroll.after_a_letter}"
        if rules.floor is not None:
            text += f"min{rules.floor}"
        if rules.cap is not None:
            text += f"max{rules.cap}"
        explosion = "!!" if rules.success and not rules.counts_each_face else "!"
        if rules.explodes_on:
            explosion += rules.explodes_on.after_a_letter
        if self.explodes:
            text += explosion
        text += keeping
        if self.kept_explodes:
            text += explosion
        if rules.success:
            text += f"cs{rules.success}" if self.explodes else str(rules.success)
        return text

    @property
    def rules(self) -> Modifiers:
        return self.modifiers or PLAIN

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.rules.fate else range(1, self.sides + 1)

    @property
    def can_explode(self) -> bool:
        return self.explodes or self.kept_explodes

    def explodes_on(self, face: int) -> bool:
        """Say whether this is a face that explodes, supposing that the die does."""
        test = self.rules.explodes_on
        return test.holds(face) if test else face == self.sides

    def stretches(self) -> list[tuple[range, int]]:
        """Cut the faces into stretches that every test treats alike, however many sides there are.

        Each comes with the ways in which one of its faces stands after rerolls. Those with none are left out.
        """
        rules = self.rules
        faces = self.faces
        tests = [*rules.rerolls, rules.explodes_on, rules.success]
        numbers = [self.sides, *(test.number for test in tests if test)]
        cuts = {cut for number in numbers for cut in (number, number + 1) if cut in faces}
        stretches = [range(*ends) for ends in pairwise(sorted({faces.start, *cuts, faces.stop}))]
        standing = [stretch for stretch in stretches if not rules.is_rerolled(stretch[0])]
        if not rules.rerolls_once:
            return [(stretch, 1) for stretch in standing]
        rerolled = len(faces) - sum(map(len, standing))
        ways = [(stretch, rerolled + (len(faces) if stretch in standing else 0)) for stretch in stretches]
        return [(stretch, count) for stretch, count in ways if count]

    def chance_of_exploding(self) -> Fraction:
        """Return the chance that a face which stands is one that explodes, supposing that the die does."""
        stretches = self.stretches()
        exploding = sum(len(faces) * ways for faces, ways in stretches if self.explodes_on(faces[0]))
        return Fraction(exploding, sum(len(faces) * ways for faces, ways in stretches))

    @property
    def comes_to_an_end(self) -> bool:
        """Whether some face is neither rerolled nor exploded. The parser lets no other dice through."""
        return bool(self.stretches()) and not (self.can_explode and self.chance_of_exploding() == 1)

    def bounds(self) -> tuple[int, int]:
        """Return the least and the most that the pool totals if no die explodes."""
        kept = abs(self.keep) or self.count
        rules = self.modifiers
        if rules is None:
            return kept, kept * self.sides
        if rules.success and self.explodes:
            return 0, kept
        ends = [face for faces, _ in self.stretches() for face in (faces[0], faces[-1])]
        scores = [rules.score(rules.worth(face)) for face in ends]
        return kept * min(scores), kept * max(scores)


def spell_keep(keep: int) -> str:
    return f"kh{keep}" if keep > 0 else f"kl{-keep}"
