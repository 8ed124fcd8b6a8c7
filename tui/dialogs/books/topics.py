"""The headings of help and the palette."""

from collections.abc import Callable, Iterable
from typing import TypeVar

EntryT = TypeVar("EntryT")

_THIS_SCREEN = "On this screen"

# Each topic has the names of its keys' actions and of its verbs.
_TOPICS = {
    _THIS_SCREEN: "",
    "The adventure": "adventure read_aloud solo choices pick remember ending read hook go enter place places",
    "Turns": "fight next end init initiative move reorder delay act delay_or_act ambush order scene",
    "Attacks and rolls": """
        attack all_attacks check save rolls skill sneak manoeuvre manoeuvres reload load stance aim dual run
        withdraw rush improvise rage calm fate lucky luck luck-test spend_luck react language research hint
        feint dodge confuse transform flee draw retrieve boost morale""",
    "Magic": """
        cast magic sustain charge store discharge focus break mislay learn invest unlearn spell cantrip shed
        breach cleanse""",
    "Health and effects": """
        hurt heal temp temp_hp effect cure hazard hazards die fatigue damage loss mend fall shock disorder
        afflict stabilise treat tend trial exert concentrate death-save""",
    "Characters": """
        add add_foes add_hero create pc scores surprise funnel sheet mark mark_side remove clear hide reveal
        visibility read_card sit-out rejoin rename set portrait award party xp advance level promote
        choose train rate side stay fetch travel people trait wizard archmage tradition ready-made
        follower duty""",
    "Stat blocks": "action multiattack ability resist erase refill",
    "Duels and the club": """
        challenge accept commit decline club tonight end-club seat rivals coach play-on duels transcript
        tale propose agree refuse takeback claim move-clock""",
    "The computer": "auto control pause waive computer",
    "Players' seats": """
        share_table talk ask_for_roll invite uninvite grant seats say whisper approve reject ask unask answer
        disclose""",
    "Gear": "give count stow equip drop pass loot split buy sell use fit forage",
    "Time": "wait sleep rest meditate time timer cancel due resume finish abandon",
    "Notes and the log": """
        note notes edit-note hide-note reveal-note delete-note unnote write rewrite pin unpin handout
        end-handout evening end-evening end_evening recap recaps log show""",
    "Preparing": """
        encounters prepare unprepare start forecast keep forget exchange packs homebrew option options
        update-rules""",
    "Dice and rules": """
        dice roll roll-on row-hook random-tables random_tables odds real_dice side-dice own-dice book
        rules oracle""",
    "The app": "undo redo overrule command theme motion pictures help about back app.quit quit_steps",
}
_TOPIC_BY_NAME = {name: topic for topic, names in _TOPICS.items() for name in names.split()}


def topic_of(action: str) -> str:
    """Find the heading for a verb's name, or for a key's action, such as `hurt` or `send('next')`."""
    name, _, parameters = action.partition("(")
    if name in ("send", "form"):
        name = parameters.strip("')")
    return _TOPIC_BY_NAME.get(name, _THIS_SCREEN)


def by_topic(entries: Iterable[EntryT], topic: Callable[[EntryT], str]) -> dict[str, list[EntryT]]:
    """Gather entries under their topics, in the order in which topics are shown."""
    gathered: dict[str, list[EntryT]] = {name: [] for name in _TOPICS}
    for entry in entries:
        gathered.setdefault(topic(entry), []).append(entry)
    return {name: found for name, found in gathered.items() if found}
