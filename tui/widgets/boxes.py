"""Textual's containers, marked as having no border or text, so that it need not style each of their lines."""

from textual.containers import Horizontal, Vertical


class Across(Horizontal):
    BLANK = True


class Down(Vertical):
    BLANK = True
