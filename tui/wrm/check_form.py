"""A check for one or several, with each one's chance along the ladder of difficulties."""

from collections.abc import Iterator

from engine.wrm.character.derived import title
from engine.wrm.content import ATTRIBUTES
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.dialogs.form import Field, Values
from tui.tracker.odds_form import ROWS, OddsForm, chance, one_of, switch
from tui.widgets.paint import MUTED, Part, cell, short, text


class CheckForm(OddsForm[WrmTable]):
    VERB = "check"

    def __init__(self, session: Session[WrmTable], rollers: list[Hero], what: str) -> None:
        """`what` is the attribute or skill to start from."""
        super().__init__(session)
        self.rollers, self.what = rollers, what
        self.names = [one.name for one in rollers]
        self.skills = {one.name: one for one in session.content.skills.values()}

    def heading(self) -> str:
        return f"Check by {short(', '.join(self.names), 50)}"

    def fields(self) -> Iterator[Field]:
        attributes = [title(self.table, one) for one in ATTRIBUTES]
        known = sorted({one.name for who in self.rollers for one in who.skills.values()})
        yield one_of("what", "Attribute or skill", [*attributes, *known], self.what)
        yield one_of("level", "Difficulty", list(self.table.rules.difficulties), "routine")
        yield Field("dl_mod", "Modifier to it", hint="0")
        yield Field("mod", "Modifier to the roll", hint="0")
        if known:
            yield Field("attribute", "Skill on another attribute", hint="no", choices=attributes)
            yield switch("auto", "No roll for the skilled")
        if known and "second-skill" in self.table.options:
            yield Field("second", "A second skill", hint="none", choices=known)
        if others := [one.name for one in self.table.present() if one.name not in self.names]:
            yield Field("versus", "Or opposed by", hint="nobody", choices=others)
            yield Field(
                "theirs", "Who uses", hint="the same attribute", choices=[*attributes, *sorted(self.skills)]
            )
        if any(one.perk("social") for one in self.rollers):
            yield switch("social", "Social, with another race")
        if any(one.perk("devices") for one in self.rollers):
            yield switch("devices", "To do with a device")

    def _attribute_and_skill(self, what: str) -> tuple[str, str]:
        return (self.skills[what].attribute, what) if what in self.skills else (what.lower(), "")

    def arguments(self, values: Values) -> Values:
        attribute, skill = self._attribute_and_skill(values["what"])
        their, their_skill = self._attribute_and_skill(values.get("theirs", ""))
        return {
            "who": self.names,
            **values,
            "attribute": values.get("attribute", "").lower() or attribute,
            "skill": skill,
            "dl": "" if values.get("versus") else self.table.rules.difficulties[values["level"]],
            "their": their,
            "their_skill": their_skill,
        }

    def odds(self, values: Values) -> Iterator[Part]:
        heads = {level: f"{level} {dl}" for level, dl in self.table.rules.difficulties.items()}
        heads = {values["level"]: "opposed"} if values.get("versus") else heads
        rooms = {level: max(9, len(head) + 2) for level, head in heads.items()}
        yield " " * 11 + "".join(heads[level].rjust(room) for level, room in rooms.items()), MUTED
        for name in self.names[:ROWS]:
            chances = {level: chance(self.check(values, who=[name], level=level)) for level in heads}
            cells = (
                (chances[level].rjust(room), "bold" if level == values["level"] else MUTED)
                for level, room in rooms.items()
            )
            yield text(cell(name, 11), *cells)
