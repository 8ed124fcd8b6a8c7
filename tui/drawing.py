"""What pictures ask of an app, whether it is the host's own or a guest's."""

from collections.abc import Sequence

from textual.filter import ANSIToTruecolor, LineFilter

from tui.art.nearest import NEAREST_OF_256
from tui.typeahead import TypeAheadApp


class DrawingApp(TypeAheadApp):
    @property
    def wants_pictures(self) -> bool:
        raise NotImplementedError

    @property
    def wants_motion(self) -> bool:
        raise NotImplementedError

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Our themes have no ANSI colours to convert.
        filters = super().get_line_filters()
        kept = [line_filter for line_filter in filters if not isinstance(line_filter, ANSIToTruecolor)]
        return [*kept, NEAREST_OF_256] if self.console.color_system == "256" else kept
