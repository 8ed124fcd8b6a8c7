"""The keys that the screen for play has in every game."""

from textual.binding import Binding

from engine.tracker.adventure.current import is_slow_to_read, present_place
from engine.tracker.scene import Scene
from tui.screens.guest_news import INVITE_KEY
from tui.tracker.board.hints import HINT_KEY
from tui.widgets.keybar import key

READ_KEY = key("greater_than_sign", "read_aloud", "read", "Read the next passage to the players", shown=">")
HOOK_KEY = key("h", "hook", "hook", "Run a hook of this place, with its odds shown first")
GO_KEY = key("G,shift+g", "go", "go", "Go on: leave by an exit, or for any place")
CHOICE_KEY = key(
    "vertical_line", "choices", "choices", "Choices: take one of this place's, with its odds", shown="|"
)
ORACLE_KEY = key("tilde", "oracle", "oracle", "Ask the oracle a yes-or-no question", shown="~")
TABLES_KEY = key("D,shift+d", "random_tables", about="Draw from a random table: names, weather, encounters…")

STORY_FIRST = (">", "h", "G", "|", "~")
"""An adventure is run by these keys, so they lead the key bar between its fights."""

PLAY_KEYS = [
    HINT_KEY,
    key("space", "send('next')", "next", "Next turn"),
    # These two are offered below the log. In the key bar they would wrap it, and the board would jump.
    key("space", "computer('pause')", about="Pause the computer"),
    key("space", "computer('go_on')", about="Let the computer go on"),
    key("f", "send('fight')", "fight", "Start a fight"),
    READ_KEY,
    HOOK_KEY,
    GO_KEY,
    CHOICE_KEY,
    ORACLE_KEY,
    key("number_sign", "adventure", "adventure", "Adventure: read and search it, or import one", shown="#"),
    key("minus", "hurt", "hurt", "Deal damage", shown="-"),
    key("plus,equals_sign", "heal", "heal", "Heal", shown="+"),
    key("e", "effect", "effect", "Put on an effect or condition"),
    key("n", "add_foes", "new foe", "Add monsters, known or improvised"),
    key("N,shift+n", "add_hero", "new hero", "Add someone to the party"),
    key("m", "mark", "mark", "Mark or unmark, to act on several at once"),
    key("w", "wait", "rest", "Wait, rest or sleep: let time pass"),
    key("enter", "sheet", "sheet", "Sheet: numbers, gear, rename, sit out, real dice"),
    key("F,shift+f", "send('end')", "end fight", "End the fight"),
    key("asterisk", "mark_side", about="Mark the selected one's whole side", shown="*"),
    key("E,shift+e", "cure", about="End an effect"),
    key("t", "temp_hp", about="Temporary hit points"),
    key("i", "initiative", about="Initiative: type or roll it"),
    key("d", "delay_or_act", about="Delay the one acting, or have the selected one act now"),
    key("left_square_bracket,shift+up", "reorder('up')", about="Move up in the order", shown="["),
    key("right_square_bracket,shift+down", "reorder('down')", about="Move down in the order", shown="]"),
    key("v", "visibility", about="Hide from the players, or reveal"),
    key("V,shift+v", "read_card", about="View the whole card: spells and notes at full length"),
    key("x,delete", "remove", about="Remove from the table"),
    key("X,shift+x", "send('clear')", about="Clear away the defeated foes"),
    key("k", "count", about="Counters: use one up, or set one"),
    key("g", "give", about="Give an item"),
    key("L,shift+l", "loot", about="Loot: take all that the fallen, or the marked, carry"),
    key("S,shift+s", "form('split')", about="Split loot among the party"),
    key("o", "options", about="Options of this table"),
    key("j", "note", about="Jot a note, secret or public"),
    key("J,shift+j", "notes", about="Notes: write, search, pin as threads, hand to the players"),
    key("full_stop", "end_evening", about="End the evening: its awards and its recap", shown="."),
    key("less_than_sign", "recaps", about="Read the recaps of earlier evenings", shown="<"),
    key("W,shift+w", "timer", about="Set or cancel a timer"),
    key("at", "people", about="People: find someone met, add a neutral, or draw one in", shown="@"),
    TABLES_KEY,
    key("percent_sign", "ask_for_roll", about="Ask a player for a roll, or all the marked", shown="%"),
    key("p", "encounters", "encounters", "Prepared encounters"),
    key("O,shift+o", "forecast", about="Odds of this fight: play it out a thousand times"),
    key("K,shift+k", "computer('ranks')", about="Hand the computer the rank and file, or take them back"),
    key(
        "semicolon",
        "computer('selected')",
        about="Hand the computer the selected one, or take them back",
        shown=";",
    ),
    key("comma", "computer('suggested')", about="Make the move that the computer suggests", shown=","),
    key("escape", "back", about="Clear the marks, or go to the lobby"),
    INVITE_KEY,
    *(Binding(str(digit), f"digit({digit})", show=False) for digit in range(10)),
]

CREATION_KEYS = [
    key("N,shift+n", "create", "new hero", "Make a character, step by step"),
    key("exclamation_mark", "send('surprise')", about="Surprise me: a whole character at random", shown="!"),
]
"""For a game that has rules for making characters."""

ACTIONS_ON_SOMEONE = frozenset(
    {
        "count",
        "cure",
        "effect",
        "give",
        "heal",
        "hurt",
        "initiative",
        "loot",
        "mark",
        "mark_side",
        "read_card",
        "remove",
        "sheet",
        "temp_hp",
        "visibility",
    }
)
"""These do nothing at an empty table."""

ACTIONS_IN_AN_ADVENTURE = frozenset({"choices", "go", "hook", "read_aloud"})
"""These do nothing at a table that has no adventure."""

HANDING_OVER = ("ranks", "selected")
"""What the action `computer` can do outside a fight too."""

ACTIONS_ON_TURNS = frozenset({"delay_or_act", "reorder"})
"""These need a fight as well as someone in it."""

_SPARE_IF_SMALL = ("add_foes", "mark", "sheet", "send('end')", "all_attacks", "manoeuvres", "adventure")
"""Without these the key bar of a fight takes one row, which leaves a small screen one more for play."""
_SPARE_IN_AN_ADVENTURE = ("add_foes", "add_hero", "create", "encounters", "mark")
"""An adventure brings its own foes, so its keys take the place of these."""
_SPARE_IN_A_SMALL_STORY = ("attack", "cast", "use", "form('award')", "party", "hurt", "heal", "wait", "sheet")
"""Hooks do most of this. Without these keys, a small screen has one more row for an adventure's text."""


def spare_keys(scene: Scene, is_small: bool) -> tuple[str, ...]:
    """List the actions to leave out of the key bar, which a fight or a story needs for other things."""
    unused = ("wait", "sheet") if _is_at_choices(scene) else ("choices", "oracle")
    return *unused, *_spare_in_play(scene, is_small)


def _is_at_choices(scene: Scene) -> bool:
    """Say whether the story goes on by choices here. The first frame does not wait to find out."""
    table = scene.table
    if table.fight or is_slow_to_read(table):
        return False
    place = present_place(table, scene.ctx.game)
    return place is not None and (bool(table.solo) or place.is_played_by_choices())


def _spare_in_play(scene: Scene, is_small: bool) -> tuple[str, ...]:
    table = scene.table
    if not table.fight:
        if not table.adventure:
            return ("adventure",)
        if not table.present("party"):
            return ()
        return (*_SPARE_IN_AN_ADVENTURE, *_SPARE_IN_A_SMALL_STORY) if is_small else _SPARE_IN_AN_ADVENTURE
    spare: tuple[str, ...] = ("add_hero", "encounters", "wait", "read_aloud", "hook", "go", "share_table")
    if not table.present("foes"):
        return (*spare, "adventure")
    spare += _SPARE_IN_AN_ADVENTURE if table.adventure else ("adventure",)
    if is_small and not all(scene.game.health.is_down(foe) for foe in table.present("foes")):
        return (*spare, *_SPARE_IF_SMALL)
    return spare
