"""Containers with no border or colour of their own, which Textual can then fill without styling each line."""

from textual.containers import Horizontal, Vertical


class Across(Horizontal):
    BLANK = True


class Down(Vertical):
    BLANK = True
