"""A caster, a fighter and something to hit."""

from tests.player import Player

MINUTE = 60
HOUR = 3600


class Party(Player):
    """Lys casts at d6 + 8, with 8 hit points, 12 mana, 2 Fate and Defense 6.

    Mira's sword strikes at d6 + 6, and she has 10 hit points, 6 mana, 3 Fate and Defense 7.
    """

    def __init__(self):
        super().__init__("wrm")
        self.do(
            "pc Lys warrior=2 rogue=2 mage=6 skills=thaumaturgy,lore,alchemy talent=hunter",
            "pc Mira warrior=4 rogue=3 mage=3 skills=swords,thievery,lore talent=hunter buy=sword",
            "add Troll hp=40 defense=9 attack=3 damage=d6",
        )

    def who(self, name):
        (character,) = [who for who in self.table.roster() if who.name == name]
        return character

    def names(self):
        return [who.name for who in self.table.roster()]

    def effects(self, name):
        return sorted(effect.name for effect in self.who(name).effects.values())

    def casting(self, words, who="Lys"):
        """Put a spell in the book, and return the line that casts it."""
        spell = words.split()[0]
        if spell not in self.who(who).spells:
            self.do(f"give {who} {spell}")
        return f"cast {who} {words}"

    def cast(self, words, who="Lys"):
        return self.do(self.casting(words, who))

    def total(self, line):
        return self.do(line).fields["total"]

    def lasts(self, name, effect, seconds):
        """Say whether an effect is there a second before that time, and gone on it."""
        self.do(f"wait {seconds - 1}s")
        there = effect in self.effects(name)
        self.do("wait 1s")
        return there and effect not in self.effects(name)


def result_of(reply):
    return next(event.result for event in reply.events if getattr(event, "result", None))
