"""What can be wrong with a stored table."""

from engine.refusal import Refusal


class Damaged(Refusal):
    """The table's files are not as they were written. They are left alone."""


class TooNew(Refusal):
    """A later release wrote the file. It is left alone."""


class Held(Refusal):
    """Another program is writing to the table."""


class DiskFault(Refusal):
    """The system would not read or write."""
