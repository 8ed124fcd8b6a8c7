"""A check for one or several, with each one's chance along the ladder of difficulties."""

from collections.abc import Iterator, Sequence

from engine.wrm.character.derived import attribute_title
from engine.wrm.content import ATTRIBUTES, WrmContent
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.dialogs.form import Field, Values
from tui.odds import chance_role
from tui.tracker.forms.odds_form import OddsForm, chance_of, one_of, switch
from tui.widgets.paint import MUTED, Part, cell, short, text

_NAME_WIDTH = 11


class CheckForm(OddsForm[WrmTable, WrmContent]):
    VERB = "check"

    def __init__(self, session: Session[WrmTable, WrmContent], rollers: Sequence[Hero], what: str) -> None:
        """`what` is the title of the attribute or skill to start from."""
        super().__init__(session)
        self._rollers = rollers
        self._what = what
        self._names = [who.name for who in rollers]
        self._skills = {skill.name: skill for skill in session.content.skills.values()}

    def heading(self) -> str:
        names = ", ".join(self._names)
        return f"Check by {short(names, 50)}"

    def fields(self) -> Iterator[Field]:
        attributes = [attribute_title(self.table, attribute) for attribute in ATTRIBUTES]
        known_skills = sorted({skill.name for who in self._rollers for skill in who.skills.values()})
        untrained = sorted(self._skills.keys() - known_skills)
        kinds = dict.fromkeys(attributes, "Attributes") | dict.fromkeys(known_skills, "Their skills")
        kinds |= dict.fromkeys(untrained, "Unskilled: the attribute alone")
        yield one_of("what", "Attribute or skill", list(kinds), self._what, kinds)
        yield one_of("level", "Difficulty", list(self.table.rules.difficulties), "routine")
        yield Field("dl_mod", "Modifier to it", hint="0")
        yield Field("mod", "Modifier to the roll", hint="0")
        if known_skills:
            yield Field("attribute", "Skill on another attribute", hint="no", choices=attributes)
            yield switch("auto", "No roll for the skilled")
        if known_skills and "second-skill" in self.table.options:
            yield Field("second", "A second skill", hint="none", choices=known_skills)
        opponents = [who.name for who in self.table.present() if who.name not in self._names]
        if opponents:
            yield Field("versus", "Or opposed by", hint="nobody", choices=opponents)
            their_choices = [*attributes, *sorted(self._skills)]
            kinds = dict.fromkeys(attributes, "Attributes") | dict.fromkeys(self._skills, "Skills")
            yield Field("theirs", "Who uses", hint="the same attribute", choices=their_choices, kinds=kinds)
        if any(who.perk("social") for who in self._rollers):
            yield switch("social", "Social, with another race")
        if any(who.perk("devices") for who in self._rollers):
            yield switch("devices", "To do with a device")

    def _attribute_and_skill(self, what: str) -> tuple[str, str]:
        if what in self._skills:
            return self._skills[what].attribute, what
        return what.lower(), ""

    def arguments(self, values: Values) -> Values:
        attribute, skill = self._attribute_and_skill(values["what"])
        their_attribute, their_skill = self._attribute_and_skill(values.get("theirs", ""))
        return {
            "who": self._names,
            **values,
            "attribute": values.get("attribute", "").lower() or attribute,
            "skill": skill,
            "dl": "" if values.get("versus") else self.table.rules.difficulties[values["level"]],
            "their": their_attribute,
            "their_skill": their_skill,
        }

    def _column_heads(self, values: Values) -> dict[str, str]:
        """Give the padded head of each column, by its level of difficulty."""
        if values.get("versus"):
            heads = {values["level"]: "opposed"}
        else:
            heads = {level: f"{level} {dl}" for level, dl in self.table.rules.difficulties.items()}
        return {level: f"  {head}".rjust(9) for level, head in heads.items()}

    def odds(self, values: Values) -> Iterator[Part]:
        heads = self._column_heads(values)
        styled = [(head, "bold" if level == values["level"] else MUTED) for level, head in heads.items()]
        shown = self._names[: self.room]
        count = f"{len(shown)} of {len(self._names)}" if shown != self._names else ""
        yield text(cell((count, MUTED), _NAME_WIDTH), *styled)
        for name in shown:
            cells: list[Part] = [cell(name, _NAME_WIDTH)]
            for level, head in heads.items():
                check = self.check(values | {"who": [name], "level": level})
                style = f"bold ${chance_role(check.chance)}" if check and level == values["level"] else MUTED
                cells.append((chance_of(check).rjust(len(head)), style))
            yield text(*cells)
