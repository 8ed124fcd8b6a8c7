"""Lets an adventure call for a check by the skill alone, as authors write it."""

from engine.core.commands.grammar import quoted, tokens, unquoted
from engine.core.text import hyphenated
from engine.wrm.content import WrmContent


def with_attribute(command: str, content: WrmContent) -> str:
    """Turn `check awareness dl=9` into `check mage dl=9 skill=awareness`. Leave any other command be."""
    found = tokens(command)
    words = [token for token in found if not token.key]
    if len(words) < 2 or words[0].raw.lower() != "check" or any(token.key == "skill" for token in found):
        return command
    last = words[-1]
    by_name = {hyphenated(skill.name): skill for skill in content.skills.values()}
    skill = by_name.get(hyphenated(unquoted(last.raw)))
    if skill is None:
        return command
    return f"{command[: last.start]}{skill.attribute}{command[last.end :]} skill={quoted(skill.name)}"
