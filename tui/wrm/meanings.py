"""What an attribute, a skill or a talent means in play, for both creation and advancing."""

from engine.wrm.character.prospects import check_chance
from engine.wrm.content import Attribute, Talent
from engine.wrm.state import Hero, WrmScene, WrmTable
from tui.tracker.choosing.options import Odds
from tui.widgets.paint import Part
from tui.wrm.creation_cards import AttributeFacts, chance_table

TALENT_GROUPS = ("Fighting and adventuring", "Magic", "Story")


def talent_group(talent: Talent) -> str:
    practical, magic, story = TALENT_GROUPS
    if talent.magical or "circles" in talent.perks:
        return magic
    return story if talent.judged else practical


def about_skills(table: WrmTable) -> str:
    return f"A skill adds {table.rules.skill_bonus} to a check, and makes a 6 explode."


def usual_dl(table: WrmTable) -> int:
    named = sorted(table.rules.difficulties.values())
    return named[len(named) // 2]


def skill_odds(scene: WrmScene, who: Hero, key: str, dl: int) -> Odds:
    attribute = scene.ctx.content.skills[key].attribute
    skilled = check_chance(scene, who, attribute, dl, skilled=True)
    if key in who.skills:
        return Odds(skilled)
    return Odds(check_chance(scene, who, attribute, dl, skilled=False), skilled)


def skill_table(scene: WrmScene, who: Hero, key: str, width: int) -> list[Part]:
    difficulties = scene.table.rules.difficulties
    return chance_table(
        difficulties, [skill_odds(scene, who, key, dl) for dl in difficulties.values()], width
    )


def attribute_facts(
    scene: WrmScene, who: Hero, attribute: Attribute, next_level: int, about: str
) -> AttributeFacts:
    """Work out the chances of an attribute's checks, as it is and at `next_level`."""
    rules = scene.table.rules
    raised = who.but(**{attribute: next_level})

    def row(skilled: bool) -> list[Odds]:
        return [
            Odds(*(check_chance(scene, hero, attribute, dl, skilled) for hero in (who, raised)))
            for dl in rules.difficulties.values()
        ]

    return AttributeFacts(attribute, who.base_level(attribute), rules.highest, about, row(False), row(True))
