"""Regular expressions that are compiled on first use. A table's first frame uses few of its sixty."""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source = source
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        """Fetch a method of the compiled pattern. It is kept, so Python asks for each only once."""
        method = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, method)
        return method


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Stand in for `re.compile`. Call the result's own methods, since `re`'s functions do not take it."""
    return cast("re.Pattern[str]", _LazyPattern(source, flags))
