"""The app and the command line."""

import os

# Textual reads this as it is imported. Each key waits for a frame, and at the usual 60 a second that is
# up to 30 ms. Frames are drawn only when something has changed, so an idle app does no more work.
os.environ.setdefault("TEXTUAL_FPS", "500")
