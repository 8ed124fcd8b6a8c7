"""The ways in which a command is turned down. Each message is written for the user."""


class Refusal(Exception):
    """Nothing changed, and the message says why."""


class Malformed(Refusal):
    """The input cannot be read, or is past a limit."""


class Unknown(Refusal):
    """A word names nothing."""


class Ambiguous(Refusal):
    """A word names several things."""


class Illegal(Refusal):
    """The input is understood, and the rules or the state of the table bar it."""


class Barred(Illegal):
    """A game rule bars it, which the GM may overrule. `line` is then the command to send."""

    line = ""
