"""Puts the names of people, places and things as they would be said aloud."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from engine.core.text import hyphenated
from engine.words import in_letters, listed

# A name that ends in one of these is taken for a kind of creature, even if no bestiary has it.
_CREATURES = """
    archer assassin bandit bat bear beast beetle beggar boar brigand bugbear captain chief crab cultist demon
    dog dragon drake elemental farmer ferryman ghost ghoul giant gnoll goblin golem guard hag harpy hermit
    hobgoblin hound innkeeper knight kobold lich lizard mage merchant miller minotaur mummy necromancer ogre
    ooze orc pedlar pirate priest raider rat scout serpent shaman skeleton slime snake soldier sorcerer
    spider spirit stranger thief thug toad troll vampire warrior wight witch wizard wolf worm wraith zombie"""
_TRADES = "adventurer alchemist artisan climber explorer healer hunter scholar traveler traveller"
_MONEY = "gold silver copper platinum electrum gp sp cp pp"
_UNCOUNTED = f"{_MONEY} food water oil ale wine armor armour mail sheep deer fish folk undead dead"
_IRREGULAR_ENDINGS = {
    "shaman": "shamans",
    "human": "humans",
    "talisman": "talismans",
    "man": "men",
    "child": "children",
    "mouse": "mice",
    "thief": "thieves",
    "knife": "knives",
    "staff": "staves",
    "dwarf": "dwarves",
    "tooth": "teeth",
    "lf": "lves",
}
_PLACES_ONE_IS_IN = """
    attic barn barracks bedroom cave cavern cell cellar chamber chapel churchyard corridor crypt den forest
    gallery garden gatehouse grove hall house hut inn kitchen lair lane library loft marsh mine orchard
    passage pit room shrine study tavern temple tomb tower tunnel vault wood woods yard"""
_PLACES_ONE_IS_ON = "barge beach bridge hill island ledge moor path quay road roof ship stair stairs steps"
_ARTICLE = re.compile(r"(the|an?) ", re.IGNORECASE)
_OWNED = re.compile(r"\w['’]s?( |$)")
_PREPOSITION = re.compile(r"(under|beneath|below|above|behind|beyond|inside|outside|across) ", re.IGNORECASE)


def is_money(name: str) -> bool:
    return any(word in (*_MONEY.split(), "coin", "coins") for word in name.lower().split())


def sentence(words: str) -> str:
    """Give words a capital and a full stop, unless they end in a stop of their own."""
    stop = "" if words.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else "."
    return f"{words[:1].upper()}{words[1:]}{stop}"


def _is_uncounted(noun: str) -> bool:
    """Say whether a noun takes neither "a" nor a plural ending, as "gold" and "arrows" do not."""
    head = noun.partition(" of ")[0].lower().split()[-1]
    return head in _UNCOUNTED.split() or (head.endswith("s") and not head.endswith(("ss", "us")))


def _plural(noun: str) -> str:
    if _is_uncounted(noun) or not noun[-1].isalpha():
        return noun
    head, of, rest = noun.partition(" of ")
    for ending, plural_ending in _IRREGULAR_ENDINGS.items():
        if head.endswith(ending):
            return f"{head.removesuffix(ending)}{plural_ending}{of}{rest}"
    if re.search("[^aeiou]y$", head):
        return f"{head[:-1]}ies{of}{rest}"
    suffix = "es" if head.endswith(("s", "x", "z", "ch", "sh")) else "s"
    return f"{head}{suffix}{of}{rest}"


def _lowered(noun: str) -> str:
    """Take the capitals off a noun, but not off whose it is, as in "Eye of Morn"."""
    head, of, rest = noun.partition(" of ")
    return f"{head.lower()}{of}{rest}"


def _with_small_article(name: str) -> str:
    return name[0].lower() + name[1:] if _ARTICLE.match(name) else name


def _has_named_owner(noun: str) -> bool:
    """Say whether a thing is someone's by name, as "Hob's Key" is and "healer's kit" is not."""
    owned = _OWNED.search(noun)
    if owned is None:
        return False
    owner = noun[: owned.start() + 1]
    return not owner.islower() and owner.lower() not in (*_CREATURES.split(), *_TRADES.split())


def so_many(count: int, noun: str) -> str:
    """Word a number of things, as in "an opal", "three torches" or "40 silver"."""
    if _ARTICLE.match(noun) or noun[0].isdigit():
        return _with_small_article(noun)
    if count > 1:
        return f"{in_letters(count)} {_plural(noun if _has_named_owner(noun) else _lowered(noun))}"
    if _has_named_owner(noun):
        return noun
    noun = _lowered(noun)
    if _is_uncounted(noun):
        return noun
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


class Nouns:
    """Tells proper names from common nouns, by the ids in a `bestiary` and by how a `text` uses them."""

    def __init__(self, bestiary: Collection[str], text: str) -> None:
        self._bestiary = bestiary
        self._text = text

    def _follows_article(self, name: str) -> bool:
        return re.search(rf"\b(the|an?) {re.escape(name)}\b", self._text, re.IGNORECASE) is not None

    def _is_common(self, name: str) -> bool:
        words = name.lower().split()
        if "the" in words or "," in name:
            return False
        return hyphenated(name) in self._bestiary or words[-1] in _CREATURES.split()

    def people(self, names: Iterable[str]) -> str:
        """Word a crowd, as in "Grask, three goblins and a wolf"."""
        kinds: Counter[str] = Counter()
        numbered = set()
        for name in names:
            kind = re.sub(r" [0-9]+$", "", name)
            kinds[kind] += 1
            if kind != name:
                numbered.add(kind)
        named = []
        nameless = []
        for kind, count in kinds.items():
            if kind in numbered or self._is_common(kind):
                nameless.append(so_many(count, kind))
            elif self._follows_article(kind):
                named.append(f"the {kind}")
            else:
                named.append(_with_small_article(kind))
        return listed([*named, *nameless], most=6)

    def place(self, title: str) -> str:
        """Word a place, as in "the Cellar", "Hob's Hut" or "Greywater"."""
        title = title.rstrip(".!?") or title
        if _ARTICLE.match(title) or _OWNED.search(title) or title[-1:].isdigit():
            return _with_small_article(title)
        if _PREPOSITION.match(title):
            return f"the place {title[0].lower()}{title[1:]}"
        is_proper = re.search(rf"\b(in|at|to|of|from) {re.escape(title)}\b", self._text)
        return title if is_proper and not self._follows_article(title) else f"the {title}"

    def at_place(self, title: str) -> str:
        """Word being somewhere, as in "in the Cellar" or "on the Bridge"."""
        place = self.place(title)
        head = place.partition(" of ")[0].lower().split()[-1]
        if head in _PLACES_ONE_IS_IN.split():
            return f"in {place}"
        return f"on {place}" if head in _PLACES_ONE_IS_ON.split() else f"at {place}"
