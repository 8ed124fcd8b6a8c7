"""The choice of a class, and the steps that follow: what each offers, and what choosing it does."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.core.check import total
from engine.empress.character import choices, derived, limits
from engine.empress.combat.attack_roll import is_one_handed_melee
from engine.empress.content import SAVES, Ability, CharacterClass, Gear
from engine.empress.sheet.facts import facts
from engine.words import counted, listed
from tui.dialogs.form import Field, Form, Values
from tui.empress.choosing.builder import Builder, ClassStep
from tui.empress.choosing.creation_cards import class_card, save_card, weapon_line
from tui.empress.choosing.creation_sheet import usual_dc
from tui.empress.choosing.magic_step import magic_options, magic_title
from tui.tracker.choosing.options import (
    Control,
    Odds,
    Option,
    Room,
    add_or_remove,
    button,
    checkbox,
    in_groups,
    list_checkbox,
    radio,
    under,
)
from tui.tracker.choosing.plan import Step
from tui.widgets.paint import Part

CLASS_TITLE = "Choose a class"

_ABOUT_FEATS = (
    "A specialization makes that feat one size easier: a major one needs only a minor one's margin."
)

_TO_HIT = "chance to hit the unarmored"
_SKILL_HINT = "A skill check passes on a d6 at or under its level."
_HINTS: dict[ClassStep, str] = {
    "skills": _SKILL_HINT,
    "raises": _SKILL_HINT,
    "saves": "A save is a d20 and its bonus, against a DC.",
    "arms": "Without proficiency, an attack rolls a d16 and not a d20.",
    "combat": "A feat is a trick that comes off if the attack hits by enough.",
    "magic": "A spell takes as many spell levels as its own level.",
}
_LEGENDS: dict[ClassStep, str] = {
    "skills": "level, chance",
    "raises": "level, chance",
    "arms": _TO_HIT,
    "combat": _TO_HIT,
}

_SKILL_GROUPS = {
    "Learning": ("arcana", "culture", "research", "languages", "medicine", "cantrips"),
    "Cunning": ("tinker", "sleight-of-hand", "perception", "deception", "ambush", "stealth"),
    "Body and craft": ("athletics", "construction", "craft", "bushcraft", "animal-handling"),
    "People": ("business", "leadership", "carousing"),
}
_OTHER_SKILLS = "Other"


def class_options(builder: Builder, note_for: Callable[[str], str]) -> list[Option]:
    """Offer every class, each beside the note that `note_for` makes from its name."""
    options = []
    for name, character_class in builder.table.rules.classes.items():
        choose = partial(builder.choose, "class", name)
        is_chosen = character_class == builder.character_class
        option = radio(name.title(), character_class.about, choose, is_chosen, note_for(name))
        options.append(replace(option, card=partial(class_card, character_class)))
    return options


def class_steps(builder: Builder) -> list[Step]:
    """List the steps that the chosen class opens."""
    titles_and_options: dict[
        ClassStep, tuple[Callable[[Builder], str], Callable[[Builder], list[Option]]]
    ] = {
        "skills": (_skills_title, _skill_options),
        "raises": (_raises_title, _raise_options),
        "saves": (_saves_title, _save_options),
        "arms": (_arms_title, _arms_options),
        "combat": (_combat_title, _combat_options),
        "magic": (magic_title, magic_options),
    }
    steps = []
    for name in builder.class_steps():
        title, options = titles_and_options[name]
        step = Step(name, partial(title, builder), partial(options, builder))
        steps.append(step._replace(hint=_HINTS[name], legend=_LEGENDS.get(name, "")))
    return steps


# Skills. A dull mind has skills to zero where others have points to spend.


def _skills_title(builder: Builder) -> str:
    points = builder.base().open.skills
    task = f"Spend {counted(points, 'point')}" if points > 0 else f"Zero {-points}"
    return f"{task}: {len(builder.draft['skills'])} so far"


def _skill_options(builder: Builder) -> list[Option]:
    rules = builder.table.rules
    base = builder.base()
    points = builder.draft["skills"]
    return _skill_rows(
        builder,
        points,
        step=1 if base.open.skills > 0 else -1,
        level_of=lambda key: limits.level_after(rules, base, key, points),
        why_no_more=lambda key: limits.why_no_skill_point(rules, base, key, points),
    )


def _class_that_raises(builder: Builder) -> CharacterClass:
    return builder.table.rules.classes[builder.base().open.raises[0]]


def _raises_title(builder: Builder) -> str:
    return choices.raises_in_words(_class_that_raises(builder))


def _raise_options(builder: Builder) -> list[Option]:
    rules = builder.table.rules
    base = builder.base()
    points = builder.draft["skills"]
    raises = builder.draft["raises"]
    return _skill_rows(
        builder,
        raises,
        step=1,
        level_of=lambda key: limits.level_after(rules, base, key, points, raises),
        why_no_more=lambda key: limits.why_no_raise(rules, base, key, points, raises),
    )


def _skill_rows(
    builder: Builder,
    chosen: list[str],
    step: int,
    level_of: Callable[[str], int],
    why_no_more: Callable[[str], str],
) -> list[Option]:
    """Offer every skill. Choosing one moves its level by `step`."""
    prospects = builder.prospects(builder.base())

    def change(key: str, by: int) -> None:
        if by < 0 or not why_no_more(key):
            add_or_remove(chosen, key, by)

    def odds(key: str) -> Odds:
        now = prospects.with_skill(key, level_of(key))
        if why_no_more(key):
            return Odds(now)
        return Odds(now, prospects.with_skill(key, level_of(key) + step))

    options = []
    for key, skill in builder.content.skills.items():
        option = Option(
            Control.COUNTER if step > 0 else Control.CHECKBOX,
            skill.name,
            skill.about,
            change=partial(change, key),
            value=str(level_of(key)),
            count=chosen.count(key),
            barred="" if key in chosen else why_no_more(key),
            group=next((group for group, keys in _SKILL_GROUPS.items() if key in keys), _OTHER_SKILLS),
            odds=partial(odds, key),
        )
        options.append(option)
    return in_groups(options, [*_SKILL_GROUPS, _OTHER_SKILLS])


# Saves


def _saves_title(builder: Builder) -> str:
    return f"Raise {builder.base().open.saves[0]} saves: {len(builder.draft['saves'])} so far"


def _save_options(builder: Builder) -> list[Option]:
    base = builder.base()
    chosen = builder.draft["saves"]
    full = limits.why_no_save(base, chosen)
    difficulties = builder.table.rules.difficulties
    prospects = builder.prospects(base)

    def odds(ability: Ability, dc: int) -> Odds:
        # One more on the roll is one less to reach.
        raised = prospects.to_save(ability, dc - 1)
        return Odds(raised) if ability in chosen else Odds(prospects.to_save(ability, dc), raised)

    def card(ability: Ability, room: Room) -> list[Part]:
        return save_card(difficulties, [odds(ability, dc) for dc in difficulties.values()], ability, room)

    options = []
    for ability in SAVES:
        bonus = total(derived.save_bonus(builder.table.rules, base, ability))
        if ability in chosen:
            bonus += 1
        about = f"+1 on {ability.title()} saves."
        option = list_checkbox(chosen, ability, ability.title(), about, f"{bonus:+}", full)
        usual_odds = partial(odds, ability, usual_dc(builder.table.rules))
        options.append(replace(option, odds=usual_odds, card=partial(card, ability)))
    return options


# Weapons and feats


def _covered_by(builder: Builder, proficiency: str) -> list[Gear]:
    return [
        gear for gear in builder.content.all_gear().values() if proficiency in derived.proficiencies_for(gear)
    ]


def _what_it_covers(builder: Builder, proficiency: str) -> str:
    covered = _covered_by(builder, proficiency)
    words = "; ".join(f"{gear.name} ({facts(gear)})" for gear in covered[:4])
    return f"{words[:1].upper()}{words[1:]}."


def _odds_with(builder: Builder, proficiency: str, weapon: Gear) -> Odds:
    who = builder.so_far()
    trained = who.but(proficiencies=(*who.proficiencies, proficiency))
    return Odds(builder.prospects(who).to_hit(weapon), builder.prospects(trained).to_hit(weapon))


def _with_odds(builder: Builder, proficiency: str, option: Option) -> Option:
    """Give a proficiency's option the chance to hit with the first weapon that it covers, if any."""
    weapons = [gear for gear in _covered_by(builder, proficiency) if gear.kind == "weapon"]
    if not weapons:
        return option
    return replace(option, odds=partial(_odds_with, builder, proficiency, weapons[0]))


def _proficiency_card(builder: Builder, proficiency: str, room: Room) -> list[Part]:
    covered = _covered_by(builder, proficiency)
    shown = covered if len(covered) <= room.rows else covered[: room.rows - 1]
    rows = []
    for gear in shown:
        odds = _odds_with(builder, proficiency, gear) if gear.kind == "weapon" else None
        rows.append(weapon_line(gear, odds, room.width))
    if others := covered[len(shown) :]:
        rows.append(f"Also {listed(gear.name for gear in others)}")
    return rows


def _arms_title(builder: Builder) -> str:
    allowed = sum(pick.count for pick in builder.base().open.picks)
    return f"Weapons known: {len(builder.proficiencies_picked())} of {allowed}"


def _arms_options(builder: Builder) -> list[Option]:
    chosen = builder.draft["proficiencies"]
    picks = builder.base().open.picks
    # By name, so that one which is in two groups gets one row.
    options: dict[str, Option] = {}
    for number, pick in enumerate(picks, start=1):
        full = limits.why_no_pick(pick, chosen)
        group = f"Group {number}: pick {pick.count}" if len(picks) > 1 else f"Pick {pick.count}"
        for name in pick.among:
            about = f"{_what_it_covers(builder, name)} Without proficiency, an attack rolls a d16."
            option = list_checkbox(chosen, name, name.capitalize(), about, unless_ticked=full)
            option = replace(
                option,
                group=group,
                brief=_what_it_covers(builder, name),
                card=partial(_proficiency_card, builder, name),
            )
            options.setdefault(name, _with_odds(builder, name, option))
    return list(options.values())


def _combat_title(builder: Builder) -> str:
    return f"One feat, or up to {choices.MOST_WEAPONS} weapons"


def _combat_options(builder: Builder) -> list[Option]:
    return [*under("A feat", _feat_options(builder)), *under("Or weapons", _weapon_options(builder))]


def _specialize(builder: Builder, feat: str, by: int) -> None:
    if by > 0:
        builder.choose("feat", feat)
    else:
        builder.unchoose("feat")
    builder.draft["weapons"].clear()


def _train(builder: Builder, weapon: str, by: int) -> None:
    add_or_remove(builder.draft["weapons"], weapon, by)
    builder.unchoose("feat")


def _feat_options(builder: Builder) -> list[Option]:
    chosen = builder.draft.values.get("feat")
    feats = list(builder.content.names.feats)
    if chosen:
        feats.append(chosen)
    known = builder.base().specializations
    options = [
        checkbox(feat.capitalize(), _ABOUT_FEATS, partial(_specialize, builder, feat), feat == chosen)
        for feat in dict.fromkeys(feats)
        if feat not in known
    ]
    ask = partial(builder.ask_for_words, "feat", "The feat", then=builder.draft["weapons"].clear)
    return [*options, button("Another feat…", _ABOUT_FEATS, ask)]


def _weapon_options(builder: Builder) -> list[Option]:
    chosen = builder.draft["weapons"]
    full = limits.why_no_weapon(chosen)
    unknown = limits.weapons_to_learn(builder.content, builder.base(), builder.proficiencies_picked())
    ask = partial(_ask_for_pair, builder)
    options = [button("Two weapons together…", "Proficiency in wielding one pair.", ask, barred=full)]
    for name in sorted(unknown.union(chosen)):
        first_of_pair = name.split("+")[0]
        about = f"{_what_it_covers(builder, first_of_pair)} The GM judges which go together."
        change = partial(_train, builder, name)
        barred = "" if name in chosen else full
        option = checkbox(name.capitalize(), about, change, name in chosen, barred=barred)
        option = replace(option, brief=_what_it_covers(builder, first_of_pair))
        options.append(_with_odds(builder, name, option))
    return options


def _ask_for_pair(builder: Builder) -> None:
    names = [weapon.name for weapon in builder.content.weapons.values() if is_one_handed_melee(weapon)]
    fields = [
        Field("main", "Main hand", "dagger", choices=names, required=True),
        Field("off", "Off hand", "dagger", choices=names, required=True),
    ]

    def name_of_pair(values: Values) -> str:
        return "+".join(sorted(values.values()))

    def train(pair: str) -> None:
        _train(builder, pair, 1)
        builder.page.show()

    builder.page.ask(Form("Two weapons together", fields, name_of_pair), train)
