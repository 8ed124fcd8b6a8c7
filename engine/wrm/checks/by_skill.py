"""Lets an adventure call for a check by the skill alone, as authors write it."""

from engine.core.commands.grammar import quoted, tokens, unquoted
from engine.core.lookup import unknown
from engine.core.text import hyphenated
from engine.wrm.content import ATTRIBUTES, WrmContent


def with_attribute(command: str, content: WrmContent) -> str:
    """Turn `check awareness dl=9` into `check mage dl=9 skill=awareness`. Leave any other command be.

    Refuse a check of something that is neither a skill nor an attribute.
    """
    found = tokens(command)
    words = [token for token in found if not token.key]
    if len(words) < 2 or words[0].raw.lower() != "check" or any(token.key == "skill" for token in found):
        return command
    last = words[-1]
    names_no_roller = [word.raw.lower() for word in words[1:-1]] in ([], ["party"])
    by_name = {hyphenated(skill.name): skill for skill in content.skills.values()}
    skill = by_name.get(hyphenated(unquoted(last.raw)))
    if skill is None:
        if names_no_roller and not _is_attribute(unquoted(last.raw)):
            names = [known.name for known in content.skills.values()]
            raise unknown(unquoted(last.raw), names, "skill")
        return command
    return f"{command[: last.start]}{skill.attribute}{command[last.end :]} skill={quoted(skill.name)}"


def _is_attribute(word: str) -> bool:
    return any(name.startswith(word.lower()) for name in (*ATTRIBUTES, "scholar"))
