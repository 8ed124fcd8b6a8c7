"""A ladder at any point of two duels."""

from tests.player import Player

NAMES = {"plain": ("Ilsabet", "Corvin"), "odd": ("[Fire] [/]", "李雷")}


STORY = """\
wizard "{0}" rank=34
wizard "{1}" rank=41
wizard Pell
challenge "{0}" "{1}" technique=55 armor=30
accept armor=60 power=80 technique=40 quickness=25
commit power=60 quickness=25
feint dice=71,38
attack dice=31,93
attack dice=99,2
challenge "{0}" "{1}" technique=45 armor=30
accept armor=60 power=80 technique=40 quickness=25
commit power=85 quickness=25
feint dice=40,48
attack dice=31,63""".splitlines()


def ladder_after(names, lines):
    """A duel table after the first `lines` of the story."""
    player = Player("astral", "Friday Ladder" if names == "plain" else NAMES[names][0])
    for line in STORY[:lines]:
        player.do(line.format(*NAMES[names]))
    return player
