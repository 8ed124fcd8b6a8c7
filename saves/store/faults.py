"""What can be wrong with a stored table."""

from engine.refusal import Refusal


class Damaged(Refusal):
    """The files are not as they were written. They are left alone."""


class TooNew(Refusal):
    """A later release wrote it. It is left alone."""


class Held(Refusal):
    """Another program is writing to it."""


class DiskFault(Refusal):
    """The system would not read or write."""
