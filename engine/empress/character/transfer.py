"""An Empress character between two tables."""

from engine.empress.character.levels import TOP_LEVEL
from engine.empress.character.quirks import MOST_QUIRKS
from engine.empress.character.work import MOST_WORKS
from engine.empress.content import ABILITIES, Rules
from engine.empress.magic.spellbook import as_played
from engine.empress.state import MOST_LEARNED, Adventurer, EmpressTable, Work
from engine.tracker.roster.transfer import too_many
from engine.tracker.time.durations import DAY
from engine.words import listed


def portable(table: EmpressTable, who: Adventurer) -> Adventurer:
    """Work on someone else stays behind with them."""

    def alone(work: Work) -> bool:
        return {*work.others, *(work.casting.targets if work.casting else ())} <= {who.id}

    spells = tuple(as_played(table, one) for one in who.spells)
    return who.but(
        spells=spells, works=tuple(filter(alone, who.works)), regard={}, spent=0, warded=0, braced=False
    )


def resettled(who: Adventurer, key: str, shift: int, clock: int) -> Adventurer:
    def due(time: int) -> int:
        """0 stands for never."""
        return time and max(time + shift, clock, 1)

    def work(one: Work) -> Work:
        casting = one.casting and one.casting.but(targets=(key,) * len(one.casting.targets))
        return one.but(ends=due(one.ends), attended=False, casting=casting, others=(key,) * len(one.others))

    return who.but(
        abilities={
            name: one.but(rests=due(one.rests or one.fatigue), heals=due(one.heals or one.damage))
            for name, one in who.abilities.items()
        },
        quirks=tuple(one.but(due=due(one.due) if one.quirk.trial else 0) for one in who.quirks),
        items={
            name: one.but(loaded_at=one.loaded_at + shift * bool(one.shots))
            for name, one in who.items.items()
        },
        courses={
            name: one.but(next=due(one.next), since=one.since + shift) for name, one in who.courses.items()
        },
        works=tuple(map(work, who.works)),
        studies={name: one.but(next=one.next + shift) for name, one in who.studies.items()},
        bans={name: until + shift for name, until in who.bans.items()},
        next_test=due(who.next_test or len(who.crises)),
        hurt_at=max(who.hurt_at + shift, clock - DAY + 1) if who.hp < who.max_hp else 0,
        tended_until=due(who.tended_until),
        aided_at=-1,
        regard={},
    )


def faults(rules: Rules, who: Adventurer) -> dict[str, str]:
    classes = {*(one.calling for one in who.levels), *(one.calling for one in who.spells), *who.open.raises}
    needs = {"store": "casting", "learn": "casting", "cast": "casting", "mend": "casting", "hex": "hex"}
    found = {
        "abilities": "It takes all five." * (who.abilities.keys() != set(ABILITIES)),
        "levels": f"The classes are {listed(rules.classes)}." * (not classes <= rules.classes.keys()),
        "skills": "A level is at most 6." * any(level > 6 for level in who.skills.values()),
        "works": "One lacks what it works on."
        * any(not getattr(one, needs.get(one.task, "title")) for one in who.works),
        "courses": "A poison at work needs steps."
        * any(one.next and one.ailment.kind != "disease" and one.steps < 1 for one in who.courses.values()),
    }
    found |= too_many(who, levels=TOP_LEVEL, quirks=MOST_QUIRKS, works=MOST_WORKS)
    found |= too_many(who, studies=MOST_LEARNED, tongues=MOST_LEARNED, specializations=MOST_LEARNED)
    return {field: why for field, why in found.items() if why}
