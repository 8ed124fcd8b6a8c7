"""Small random changes to a file, of the kinds that slips and other programs make."""

import os
import re

MANGLINGS = int(os.environ.get("MANGLINGS", "8"))
SEEDS = range(int(os.environ.get("FILE_SEEDS", "1")))

NUMBERS = [
    "0",
    "-1",
    "1",
    "2",
    "21",
    "101",
    "9999",
    "1000001",
    "9" * 30,
    "9" * 5_000,
    "1.5",
    "1e999",
    "²",
    "٣",
]
NUMBERS += ["nan", "inf", "1/0", "d0", "1000d1000", "0x10", ""]
WORDS = [
    "",
    " ",
    "[/]",
    "李雷",
    "x" * 300,
    "x " * 3_000,
    "\x1b",
    "\u202e",
    "\x00",
    "party",
    "all",
    "-",
    "null",
]
WORDS += [
    "true",
    "[]",
    "{}",
    "\\ud800",
    "\\u0000",
    "\\n",
    "2026-03-05",
    "Attack",
    "Multiattack",
    "İß",
    "\u200b",
]
SIGNS = [*"\n\t\"'`,;:=|#>-*&![]{}()\\", "\r", "[[", "]]", "```", "---\n", "\ufeff", "&a ", "*a", "<<: "]
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1.5,
    10**30,
    "",
    "[/]",
    "\ud800",
    "x" * 5_000,
    [],
    {},
    [[]],
    [None],
    {"": {}},
]


def _swap(pattern, choices, text, random):
    found = list(re.finditer(pattern, text))
    if not found:
        return text
    match = random.choice(found)
    return text[: match.start()] + random.choice(choices) + text[match.end() :]


def mangled_text(text, random, times):
    """Change a word, a number, a sign or a line, so many times."""
    for _ in range(times):
        lines = text.split("\n")
        at = random.randrange(len(lines))
        match random.randrange(8):
            case 0 | 1:
                text = _swap(r"\d+", NUMBERS, text, random)
            case 2:
                text = _swap(r"\w+", WORDS, text, random)
            case 3:
                text = _swap(r"\w+", re.findall(r"\w+", text), text, random)
            case 4:
                text = _swap(r"\W", ["", *SIGNS], text, random)
            case 5:
                text = "\n".join(lines[:at] + lines[at + 1 :])
            case 6:
                text = "\n".join([*lines[:at], random.choice(lines), *lines[at:]])
            case _:
                text = _swap(r"(?<=[=:,|] )[^\n,|]+", [*NUMBERS, *WORDS], text, random)
    return text


def mangled_tree(tree, random):
    """Put a value of any type somewhere in what was read from JSON."""
    if not tree or not isinstance(tree, dict | list) or random.random() < 0.05:
        return random.choice(ODD_VALUES)
    if isinstance(tree, list):
        at = random.randrange(len(tree))
        return [*tree[:at], mangled_tree(tree[at], random), *tree[at + 1 :]]
    key = random.choice(list(tree))
    return tree | {key: mangled_tree(tree[key], random)}


def mangled_bytes(data, random):
    at = random.randrange(len(data) + 1)
    return random.choice([data[:at], data[at:], data[:at] + random.randbytes(1) + data[at + 1 :]])


def encoded(text, random):
    """Write a text in an encoding that an import takes, and now and then spoil a byte."""
    data = text.encode(random.choice([*["utf-8"] * 6, "utf-8-sig", "utf-16", "cp1252"]), errors="replace")
    return mangled_bytes(data, random) if random.random() < 0.05 else data
