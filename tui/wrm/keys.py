"""The keys that the table and the sheet share."""

from tui.widgets.keybar import key

SHARED_KEYS = [
    key("H,shift+h", "form('hazard')", about="Hazard: a fall, fire, drowning or poison"),
    key("Y,shift+y", "form('fate')", about="Spend Fate"),
    key("z", "reload", about="Reload"),
]
