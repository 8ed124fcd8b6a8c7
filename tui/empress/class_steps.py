"""The choice of a class, and the steps that follow: what each offers, and what choosing it does."""

from collections.abc import Callable
from functools import partial

from engine.core.check import total
from engine.empress.character import choices, derived
from engine.empress.combat.attack_roll import is_one_handed_melee
from engine.empress.content import ALIGNMENTS, SAVES, CharacterClass
from engine.empress.sheet.facts import facts
from engine.words import counted
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu
from tui.empress.builder import Builder, ClassStep
from tui.tracker.options import Control, Option, add_or_remove, button, checkbox, list_checkbox, radio
from tui.tracker.steps import Step

CLASS_TITLE = "Choose a class"

_ABOUT_FEATS = (
    "A specialization makes that feat one size easier: a major one needs only a minor one's margin."
)
_ABOUT_MARKS = "Each mystic level brings a mark. It is rolled when you finish, unless the GM picks one."
_ABOUT_JUDGED_SPELLS = "The GM judges its effect, and can attach a save, damage and duration."


def class_options(builder: Builder, note_for: Callable[[str], str]) -> list[Option]:
    """Offer every class, each beside the note that `note_for` makes from its name."""
    options = []
    for name, character_class in builder.table.rules.classes.items():
        choose = partial(builder.choose, "class", name)
        is_chosen = character_class == builder.character_class
        options.append(radio(name.title(), character_class.about, choose, is_chosen, note_for(name)))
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
        "magic": (_magic_title, magic_options),
    }
    steps = []
    for name in builder.class_steps():
        title, options = titles_and_options[name]
        steps.append(Step(name, partial(title, builder), partial(options, builder)))
    return steps


# Skills. A dull mind has skills to zero where others have points to spend.


def _skills_title(builder: Builder) -> str:
    points = builder.base().open.skills
    task = f"Spend {counted(points, 'point')}" if points > 0 else f"Zero {-points}"
    return f"{task}: {len(builder.draft['skills'])} so far"


def _levels_after_skill_points(builder: Builder) -> dict[str, int]:
    base = builder.base()
    levels = {key: derived.skill_level(builder.table.rules, base, key) for key in builder.content.skills}
    for key in levels:
        times_chosen = builder.draft["skills"].count(key)
        if base.open.skills > 0:
            levels[key] += times_chosen
        elif base.open.skills < 0:
            levels[key] -= times_chosen
    return levels


def _skill_options(builder: Builder) -> list[Option]:
    points = builder.base().open.skills
    chosen = builder.draft["skills"]
    levels = _levels_after_skill_points(builder)
    return _skill_rows(builder, chosen, levels, raising=points > 0, full=len(chosen) >= abs(points))


def _class_that_raises(builder: Builder) -> CharacterClass:
    return builder.table.rules.classes[builder.base().open.raises[0]]


def _raises_title(builder: Builder) -> str:
    return choices.raises_in_words(_class_that_raises(builder))


def _raise_options(builder: Builder) -> list[Option]:
    chosen = builder.draft["raises"]
    levels = {key: level + chosen.count(key) for key, level in _levels_after_skill_points(builder).items()}
    full = choices.fills_a_raise(_class_that_raises(builder), chosen)
    return _skill_rows(builder, chosen, levels, raising=True, full=full)


def _skill_rows(
    builder: Builder, chosen: list[str], levels: dict[str, int], raising: bool, full: bool
) -> list[Option]:
    def change(key: str, no_more: str, by: int) -> None:
        if by < 0 or not no_more:
            add_or_remove(chosen, key, by)

    options = []
    for key, skill in builder.content.skills.items():
        next_level = levels[key] + 1 if raising else levels[key] - 1
        no_more = ""
        if full:
            no_more = "That is all of them. Take one off first."
        elif not 0 <= next_level <= derived.TOP_SKILL:
            no_more = "It can go no further."
        option = Option(
            Control.COUNTER if raising else Control.CHECKBOX,
            skill.name,
            skill.about,
            change=partial(change, key, no_more),
            value=str(levels[key]),
            count=chosen.count(key),
            barred="" if key in chosen else no_more,
        )
        options.append(option)
    return options


# Saves


def _saves_title(builder: Builder) -> str:
    return f"Raise {builder.base().open.saves[0]} saves: {len(builder.draft['saves'])} so far"


def _save_options(builder: Builder) -> list[Option]:
    base = builder.base()
    chosen = builder.draft["saves"]
    full = f"That is {len(chosen)}. Take one off first." if len(chosen) >= base.open.saves[0] else ""
    options = []
    for ability in SAVES:
        bonus = total(derived.save_bonus(builder.table.rules, base, ability))
        if ability in chosen:
            bonus += 1
        about = f"+1 on {ability.title()} saves."
        options.append(list_checkbox(chosen, ability, ability.title(), about, f"{bonus:+}", full))
    return options


# Weapons and feats


def _what_it_covers(builder: Builder, proficiency: str) -> str:
    goods = builder.content.all_gear().values()
    covered = [gear for gear in goods if proficiency == gear.name.lower() or proficiency in gear.groups]
    return "; ".join(f"{gear.name} ({facts(gear)})" for gear in covered[:4]).capitalize() + "."


def _arms_title(builder: Builder) -> str:
    allowed = sum(pick.count for pick in builder.base().open.picks)
    return f"Weapons known: {len(builder.proficiencies_picked())} of {allowed}"


def _arms_options(builder: Builder) -> list[Option]:
    chosen = builder.draft["proficiencies"]
    picks = builder.base().open.picks
    # By name, so that one which is in two groups gets one row.
    options = {}
    for number, pick in enumerate(picks, start=1):
        picked = [name for name in pick.among if name in chosen]
        full = "That group has its picks. Take one off first." if len(picked) >= pick.count else ""
        group = f"group {number}" if len(picks) > 1 else "these"
        for name in pick.among:
            about = f"{_what_it_covers(builder, name)} Without proficiency, an attack rolls a d16."
            note = f"{pick.count} from {group}"
            options[name] = list_checkbox(chosen, name, name.capitalize(), about, note, full)
    return list(options.values())


def _combat_title(builder: Builder) -> str:
    return f"One feat, or up to {choices.MOST_WEAPONS} weapons"


def _combat_options(builder: Builder) -> list[Option]:
    return [*_feat_options(builder), *_weapon_options(builder)]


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
        checkbox(feat.capitalize(), _ABOUT_FEATS, partial(_specialize, builder, feat), feat == chosen, "feat")
        for feat in dict.fromkeys(feats)
        if feat not in known
    ]
    ask = partial(builder.ask_for_words, "feat", "The feat", then=builder.draft["weapons"].clear)
    return [*options, button("Another feat…", _ABOUT_FEATS, ask)]


def _weapons_to_learn(builder: Builder) -> set[str]:
    known = {*builder.base().proficiencies, *builder.proficiencies_picked()}
    covered = {gear.name.lower() for gear in builder.content.all_gear().values() if known & set(gear.groups)}
    return set(choices.proficiencies(builder.content)) - known - covered


def _weapon_options(builder: Builder) -> list[Option]:
    chosen = builder.draft["weapons"]
    full = (
        f"That is {choices.MOST_WEAPONS}. Take one off first." if len(chosen) >= choices.MOST_WEAPONS else ""
    )
    ask = partial(_ask_for_pair, builder)
    options = [button("Two weapons together…", "Proficiency in wielding one pair.", ask, barred=full)]
    for name in sorted(_weapons_to_learn(builder).union(chosen)):
        first_of_pair = name.split("+")[0]
        about = f"{_what_it_covers(builder, first_of_pair)} The GM judges which go together."
        change = partial(_train, builder, name)
        barred = "" if name in chosen else full
        options.append(checkbox(name.capitalize(), about, change, name in chosen, "weapon", barred))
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


# Magic


def _magic_title(builder: Builder) -> str:
    if builder.has_free_spells():
        return f"Choose spells: {counted(builder.spell_levels_left(), 'level')} left"
    return "Their next mark"


def magic_options(builder: Builder) -> list[Option]:
    options = []
    if builder.casts_by("mysticism"):
        options += _alignment_options(builder)
        options.append(_mark_option(builder))
    if builder.has_free_spells():
        options += _spell_options(builder)
    return options


def _alignment_options(builder: Builder) -> list[Option]:
    def change(alignment: str, by: int) -> None:
        if by > 0:
            builder.choose("alignment", alignment)
        else:
            builder.unchoose("alignment")

    chosen = builder.draft.values.get("alignment", builder.base().alignment)
    about = "It picks the column in which their marks are rolled."
    return [
        checkbox(f"{alignment.title()} power", about, partial(change, alignment), alignment == chosen)
        for alignment in ALIGNMENTS
    ]


def _mark_option(builder: Builder) -> Option:
    ask = partial(_ask_for_mark, builder)
    mark = builder.content.marks.get(builder.draft.values.get("mark", ""))
    if mark:
        return button("Mark…", mark.about, ask, mark.name)
    return button("Mark…", _ABOUT_MARKS, ask, "rolled")


def _ask_for_mark(builder: Builder) -> None:
    def picked(key: str) -> None:
        if key:
            builder.choose("mark", key)
        else:
            builder.unchoose("mark")
        builder.page.show()

    items = [Item("Roll it", "")]
    for key, mark in builder.content.marks.items():
        items.append(Item(mark.name, key, f"{mark.alignment} {mark.level}: {mark.about}"))
    builder.page.ask(Menu("Their mark", items), picked)


def _spell_options(builder: Builder) -> list[Option]:
    spells = builder.content.spells
    left = builder.spell_levels_left()
    options = []
    for key in sorted(spells, key=lambda key: (spells[key].level, spells[key].judged)):
        spell = spells[key]
        about = spell.about or _ABOUT_JUDGED_SPELLS
        too_high = f"It takes {spell.level} spell levels, and {left} are left." if spell.level > left else ""
        options.append(
            list_checkbox(builder.draft["spells"], key, spell.name, about, f"level {spell.level}", too_high)
        )
    return options
