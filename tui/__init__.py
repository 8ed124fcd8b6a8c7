"""The app and the command line."""

import os

# Textual reads this as it is imported. Each key waits for a frame, and at the usual 60 a second that is
# up to 30 ms. Frames are drawn only when something has changed, so an idle app does no more work.
os.environ.setdefault("TEXTUAL_FPS", "500")

# As Textual reads the kitty keyboard protocol, keypad signs are dead, input methods type garbage, and
# Shift alone is a key. No key of ours needs the protocol.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
