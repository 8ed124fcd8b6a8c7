"""How a seat advances an Empress character: levels, the choices that they leave open, and spell levels."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from msgspec.structs import replace

from engine.core.seat_view import Action, Args, Field, Target
from engine.empress.character.choices import MOST_WEAPONS, raises_in_words, still_open
from engine.empress.character.derived import pairing
from engine.empress.character.levels import may_level_up
from engine.empress.character.limits import weapons_to_learn
from engine.empress.combat.attack_roll import is_one_handed_melee
from engine.empress.magic import spellbook
from engine.empress.sheet.lines import CHOICE_LABELS
from engine.empress.sheet.seat_creation import class_fields, skill_notes, spell_field, spells_up_to
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.knowledge.making import ADVANCE, described, field_for
from engine.words import counted

# Study goes on as the GM passes time, so that one player's yes does not move the table on by weeks.
_WAYS = (
    Target("Taught", {"way": "taught", "wait": "no"}, "a week a level, then a check"),
    Target("Invented from a similar one", {"way": "similar", "wait": "no"}, "a month a level, then a check"),
    Target("Invented anew", {"way": "new", "wait": "no"}, "a month a level, then a harder check"),
    Target("Free", {"way": "free"}, "at once, as a starting spell is"),
)


def advances(scene: EmpressScene, who: Adventurer) -> Iterator[Action]:
    if may_level_up(scene.table, who):
        yield from _levels(scene, who)
    yield from _open_choices(scene, who)
    # The list of spells is long, and would be sent again with every blow of a fight.
    if who.pc and not scene.table.fight:
        for class_name in spellbook.magician_classes(scene.table.rules, who):
            yield from _spell_levels(scene, who, class_name)


def _levels(scene: EmpressScene, who: Adventurer) -> Iterator[Action]:
    """Offer the next level. A class with spells or a power to pick is an action of its own."""
    verb = "level" if who.level else "promote"
    title = f"Take level {who.level + 1}"
    targets = []
    with_forms = []
    for name, character_class in scene.table.rules.classes.items():
        is_first = not who.levels_in(name)
        fields = tuple(class_fields(scene, character_class, is_first, who.alignment))
        if fields:
            given: Args = {"who": who.name, "class_": name}
            as_what = f"a new {name}" if is_first else f"a {name}"
            with_forms.append(Action(f"{title} as {as_what}", verb, given, ADVANCE, fields=fields))
        else:
            targets.append(Target(name.title(), {"class_": name}, character_class.about))
    yield Action(
        title, verb, {"who": who.name}, ADVANCE, targets=tuple(targets), urgent=not scene.table.fight
    )
    yield from with_forms


def _open_choices(scene: EmpressScene, who: Adventurer) -> Iterator[Action]:
    given: Args = {"who": who.name}
    for option, words in still_open(scene.table, who).items():
        field = field_for(scene, "choose", option, required=True)
        fields = [field]
        if option in ("skills", "raises"):
            skills = described(option, field.label, "choices", skill_notes(scene))
            fields = [replace(skills, repeats=option == "raises" or who.open.skills > 1)]
        elif option == "proficiencies":
            on_offer = dict.fromkeys(name for pick in who.open.picks for name in pick.among)
            fields = [replace(field, choices=tuple(on_offer))]
        elif option == "feat":
            feats = tuple(feat for feat in scene.ctx.content.names.feats if feat not in who.specializations)
            fields = [Field(option, field.label, required=False, choices=feats), _weapons(scene, who)]
        if option == "raises":
            words = raises_in_words(scene.table.rules.classes[who.open.raises[0]])
        title = f"Choose {CHOICE_LABELS.get(option, option).lower()}"
        yield Action(title, "choose", given, ADVANCE, note=words, fields=tuple(fields))


def _weapons(scene: EmpressScene, who: Adventurer) -> Field:
    content = scene.ctx.content
    one_handed = [weapon for weapon in content.weapons.values() if is_one_handed_melee(weapon)]
    pairs = {pairing(*pair) for pair in combinations_with_replacement(one_handed, 2)}
    headings = dict.fromkeys(sorted(weapons_to_learn(content, who, ())), "Weapons")
    headings |= dict.fromkeys(sorted(pairs - set(who.proficiencies)), "Two weapons together")
    label = f"Or up to {MOST_WEAPONS} weapons"
    return Field("weapons", label, "choices", required=False, choices=tuple(headings), headings=headings)


def _spell_levels(scene: EmpressScene, who: Adventurer, class_name: str) -> Iterator[Action]:
    """Offer what the unspent spell levels of one class would pay for."""
    left = spellbook.unspent_spell_levels(scene.table.rules, who, class_name)
    if left <= 0:
        return
    given: Args = {"who": who.name, "as_": class_name}
    note = f"{counted(left, 'spell level')} to spend"
    taken = {known.spell.name for known in spellbook.known_or_learning(who) if known.calling == class_name}
    spells = [spell for spell in spells_up_to(scene, left) if spell.name not in taken]
    if spells:
        title = f"Learn a spell as a {class_name}"
        fields = (spell_field("spell", "Spell", spells),)
        yield Action(title, "learn", given, ADVANCE, note=note, targets=_WAYS, fields=fields)
    own = [known.spell for known in who.spells if known.calling == class_name]
    if own:
        asked = (spell_field("spell", "Spell", own), Field("n", "Spell levels", "number", value="1"))
        yield Action(f"Ease a spell as a {class_name}", "invest", given, ADVANCE, note=note, fields=asked)
