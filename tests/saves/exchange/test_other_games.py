"""Files that were made for other games and programs."""

import json
from contextlib import suppress
from random import Random

import pytest

from engine.generic.block import NamedAction
from engine.refusal import Refusal
from saves.exchange import checks
from saves.exchange.creatures.actions import read_actions
from saves.exchange.creatures.multiattack import read_multiattack
from saves.exchange.importing import import_file, read_source
from saves.exchange.previews import Preview
from saves.library import bestiary
from tests.player import Player
from tests.saves.exchange.other_files import BITS, BLOCK, ELKS, INITIATIVE, OLD_SCHOOL


@pytest.fixture
def gm():
    with Player("generic") as player:
        yield player


@pytest.fixture
def bring(tmp_path):
    def bring(gm, text, name="foes.csv", **options):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return import_file(gm.session, path, **options)

    return bring


def named(gm, name):
    return next(who for who in gm.table.roster() if who.name == name)


def notes(gm, name):
    return [note.text for note in named(gm, name).notes]


@pytest.mark.parametrize("file", ELKS)
def test_each_kind_of_file_gives_the_same_stat_block(gm, bring, file):
    bring(gm, ELKS[file], file)
    elk = named(gm, "Bog Elk")
    assert (elk.hp, elk.defense, elk.init_bonus, elk.saves, elk.resists) == (30, 14, 2, {"con": 5}, ("cold",))
    assert elk.multiattack == ("Gore", "Kick", "Kick")
    gore, kick, belch = elk.actions
    assert (gore.attack, list(map(str, gore.damage))) == (5, ["2d6+3 piercing", "1d4 acid"])
    assert (kick.attack, str(kick.damage[0])) == (4, "1d4+2 bludgeoning")
    assert (belch.name, belch.dc, belch.save, belch.half, belch.recharge) == ("Belch", 13, "dex", True, 5)
    assert ("Soft Step", "It sinks in no mud.") in [(trait.name, trait.text) for trait in elk.traits]
    gm.do("add Ada hp=40 side=party", 'attack "Bog Elk" Ada with=Gore dice=15,1,2,3')
    assert gm.fields("Ada", "hp") == 31


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (
            "Pike",
            "+3 to hit. Hit: 4 (1d6+1) cold damage, or 5 (1d8+1) cold damage if braced.",
            "3 1d6+1 cold",
        ),
        ("Wail", "Wisdom Saving Throw: DC 12, all. Failure: 7 (2d6) Dread damage.", "12 2d6 dread"),
        ("Cleaver +7 vs. AC", "9 damage", "7 9"),
        ("Melee Fang", "+9 (agile) Damage 1d8 + 2 piercing plus 1d4 fire", "9 1d8+2 piercing 1d4 fire"),
        (
            "Nip",
            "+2 to hit. Hit: 1 acid damage, and a DC 11 Constitution save or 2d4 rot damage.",
            "2 1 acid 11 2d4 rot",
        ),
        ("Charms", "It has spell save DC 13, +5 to hit with spell attacks.", ""),
    ],
)
def test_an_action_is_read_from_its_words(title, text, expected):
    parts = [(action.attack, action.dc, *action.damage) for action in read_actions(title, [text], "action")]
    assert " ".join(str(part) for action in parts for part in action if part is not None) == expected


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("It makes two sling attacks or three hook attacks.", "Sling Sling"),
        ("It makes two attacks, using Sling or Hook in any combination.", "Sling Sling"),
        ("It makes three melee attacks.", "Hook Hook Hook"),
        ("It makes two attacks, only one of which can be a hook.", "Hook Sling"),
        (
            "It makes two attacks: two with its club or one with its hook and one with its sling.",
            "Hook Sling",
        ),
        ("It flails about.", ""),
    ],
)
def test_a_multiattack_takes_its_first_choice(text, made):
    attacks = [NamedAction(name="Hook", attack=1), NamedAction(name="Sling", attack=1)]
    assert " ".join(read_multiattack(text, attacks)) == made


def test_an_old_school_sheet_is_converted_and_says_so(gm, bring):
    reply = bring(gm, OLD_SCHOOL, bestiary=True)
    hound, gnat = (bestiary.load(gm.session.game)[key] for key in ("mire-hound", "gnat"))
    assert (hound.defense, hound.hp, hound.attack, hound.attacks, hound.damage) == (12, "3d8+1", 3, 3, "1d4")
    assert {"Morale: 8", "XP: 1,200", "Damage: 1d4/1d4/1d8"} <= set(hound.notes)
    assert (gnat.defense, gnat.hp) == (10, "d4")
    assert "descending" in reply.text and "A default stood in for the damage of Gnat." in reply.text


@pytest.mark.parametrize("last_row", ["Total,16,4,+9", ",16,4,+9"])
def test_a_row_of_totals_does_not_sway_how_a_column_is_read(gm, bring, last_row):
    bring(gm, f"Monster,AC,HD,Initiative\nHound,7,3,5\nGnat,9,1,4\n{last_row}\n")
    assert [(who.defense, who.init) for who in gm.table.roster()] == [(12, 5), (10, 4)]


@pytest.mark.parametrize("headings", ["name,init", "Monster,Initiative"])
def test_an_initiative_is_read_like_any_other_number(gm, bring, headings):
    bring(gm, f'{headings}\nAda,N/A\nBo,12 (dex)\nCy,12.5 (dex)\nDi,"7,25"\n')
    assert [who.init for who in gm.table.roster()] == [None, 12, 12.5, 7.25]


def test_cells_are_read_as_people_fill_them(gm, bring):
    rows = 'Ox,15 (11),"1,200",2d6 bite,1/4,14\nMist,varies,N/A,—,2,\n,,,,,3\n'
    reply = bring(gm, f"Creature,Armor Class,Hit Points,Dmg,CR,Con\n{rows}")
    assert gm.fields("Ox", "defense", "hp", "damage") == (15, 1200, "2d6")
    assert notes(gm, "Ox") == ["Armor Class: 15 (11)", "Dmg: 2d6 bite", "CR: 1/4"]
    assert all(note.secret for note in named(gm, "Ox").notes)
    assert named(gm, "Ox").abilities == {"con": 14}
    assert notes(gm, "Mist") == ["Armor Class: varies", "CR: 2"]
    assert "the hit points of Mist" in reply.text and "Line 4: It has no name" in reply.text


def test_whole_numbers_with_a_point_and_a_count_in_dice_are_read(gm, bring):
    bring(gm, "Monster,Qty,Health,Dmg,AC,To Hit\nGnat,2d1,7.0,1.0,12.0,3.0")
    assert gm.fields("Gnat 2", "hp", "damage", "attack") == (7, "1", 3)
    with pytest.raises(Refusal, match="nobody"):
        bring(gm, "Monster,Health\n")


def test_other_layouts_of_a_stat_block_are_read(gm, bring):
    old = "name: Mud man\nac: 7 [12]\nhit_dice: 1/8\nthac0: 17\nattacks: 2 × fist (1d4)\nmorale: 8"
    skills = "skills:\n- {name: Skills, desc: 'Stealth +6 (1d20+6)'}"
    armor = "armorclass:\n- {name: AC, desc: '16; Fort +7'}"
    new = f"name: Imp\nabilityMods: [1, 3, 1, 0, 0, 0]\n{armor}\n{skills}"
    bring(gm, f"```statblock\n{old}\n```\n```statblock\n{new}\n```", "two.md")
    assert gm.fields("Mud man", "hp", "defense", "attack", "attacks", "damage") == (1, 12, 2, 2, "1d4")
    imp = named(gm, "Imp")
    assert (imp.abilities["dex"], imp.saves, imp.skills) == (16, {"fortitude": 7}, {"stealth": 6})


def test_our_own_columns_take_a_plain_reading_but_no_bad_value(gm, bring):
    with pytest.raises(Refusal, match="lots"):
        bring(gm, "name,hp,ac\nOx,9,15 (11)\nImp,lots,3")
    assert not gm.table.characters
    reply = bring(gm, "name,hp,ac\nOx,N/A,15 (11)\nImp,3,3")
    assert [who.defense for who in gm.table.roster()] == [15, 3]
    assert 'A default stood in for hp, which is "N/A"' in reply.text


def test_a_misspelling_is_pointed_out_and_can_be_assigned(gm, bring):
    assert "Did you mean attack?" in bring(gm, "name,atack,size,con\nOx,4,big,9").text
    assert "Did you mean" not in bring(gm, "name,size,con,image\nElk,big,9,x").text
    bring(
        gm,
        "who,atack,life,page\nRat,4,7,12",
        columns={"Who": "name", "atack": "attack", "life": "hp", "page": "skip"},
    )
    rat = named(gm, "Rat")
    assert (rat.attack, rat.hp, rat.notes) == (4, 7, ())
    with pytest.raises(Refusal, match="no column"):
        bring(gm, "name,hp\nRat,4", columns={"life": "hp"})


@pytest.mark.parametrize(("game", "field", "number"), [("wrm", "defense", 9), ("empress", "hc", 14)])
def test_a_game_with_its_own_rules_scales_a_d20_creature(bring, game, field, number):
    with Player(game) as gm:
        reply = bring(gm, "Name,AC,HP,Alignment,Dexterity,Init\nMoss ox,14,9,calm,12,+1", bestiary=True)
        assert gm.session.game.roster.d20_reading in reply.text
        bring(gm, ELKS["one.json"], "one.json", bestiary=True)
        kept = bestiary.load(gm.session.game)
        assert [getattr(monster, field) for monster in kept.values()] == [number, number]
        assert "Alignment: calm" in kept["moss-ox"].notes
        gm.do('add "Bog Elk"')
        assert any(text.startswith("Belch (recharge 5)") for text in notes(gm, "Bog Elk"))


def test_an_adventures_hooks_find_its_stat_blocks_and_none_is_read_aloud(gm, bring, tmp_path):
    quoted = "".join(f"> {line}\n" for line in BLOCK.splitlines())
    text = f'# Fen\n## Pool\n> Reeds stir.\n{quoted}\n`add "Bog Elk" x2`\n'
    assert "stat blocks for Bog Elk" in bring(gm, text, "fen.md").text
    assert not gm.table.characters
    assert gm.do("enter Pool", "read").fields["passage"] == "Reeds stir."
    gm.do("hook 1")
    assert named(gm, "Bog Elk 2").multiattack == ("Gore", "Kick", "Kick")
    assert "1 stat block: 0 faults" in checks.check(tmp_path / "fen.md", None)[1]
    (tmp_path / "fen.md").write_text(text + "```statblock\nname: Imp\nhp: a: b\n```\n")
    (fault,) = checks.check(tmp_path / "fen.md", "generic")[0]
    assert f"not YAML at line {text.count(chr(10)) + 3}" in str(fault)


def test_a_block_may_alter_an_earlier_one(gm, bring):
    bring(
        gm, f"{BLOCK}\n```statblock\nmonster: Bog Elk\nname: Calf\nhp: 5\nactions-: [Belch]\n```", "elks.md"
    )
    calf = named(gm, "Calf")
    assert (calf.hp, calf.defense, len(calf.actions)) == (5, 14, 2)


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.xlsx", b"PK\x03\x04\x00\x00", "an Excel workbook"),
        ("a.csv", b"%PDF-1.4\nname\n", "a PDF"),
        ("a.txt", "<?xml version='1.0'?><monster><name>Rat</name></monster>", "is XML"),
        ("a.csv", "<html><table></table></html>", "a web page"),
        ("a.json", '{"name": "package", "version": 1}', "JSON of another kind"),
        ("a.json", '{"monster": [{"name": "Rat", "ac": [12]}]}', "5etools"),
        ("a.json", '[{"name": "Rat",\n}]', "fault at line"),
        ("a.json", '{"a":' + "[" * 100_000, "deeply nested"),
        ("a.json", json.dumps([{"name": "Rat", "hit_points": 1}] * 2_001), "the most is 2,000"),
        ("a.json", json.dumps(BITS | {"actions": [{"name": "Bite"}] * 101}), "more than 100 actions"),
        ("a.yaml", "name: Rat\nhp: 3\n", "is YAML"),
        ("a.md", f"```statblock\n{LAUGHS}```", "too large"),
        ("a.md", "```statblock\na: &a [*a]\n```", "not YAML"),
        ("a.md", "```statblock\na: " + "[" * 50 + "]" * 50 + "\n```", "deeply nested"),
        ("a.csv", "name," + ",".join(f"c{n}" for n in range(300)), "more than 200 columns"),
    ],
    ids=range(15),
)
def test_what_cannot_be_imported_is_named(gm, bring, name, data, cause):
    with pytest.raises(Refusal, match=cause):
        bring(gm, data, name)
    assert gm.session.past.next_number == 1


ODD = [
    None,
    True,
    -1,
    1e99,
    10**30,
    "",
    "\x1b[2J\ud800",
    "9" * 5_000,
    [],
    [[]],
    [None],
    {},
    {"name": []},
    "d0",
    "*",
]
SCRAPS = [*'",:\n-[]{}&*#|(/ ', "9999999", "0", "d", "N/A", "\x00", "\u202e", "½", "٣", "²", "1d0"]


def damaged_tree(tree, random):
    if random.random() < 0.06:
        return random.choice(ODD)
    if isinstance(tree, dict):
        return {key: damaged_tree(value, random) for key, value in tree.items()}
    if isinstance(tree, list):
        return [damaged_tree(value, random) for value in tree]
    return damaged_text(tree, random) if isinstance(tree, str) and random.random() < 0.3 else tree


def damaged_text(text, random):
    for _ in range(random.randint(1, 4)):
        place = random.randrange(len(text) + 1)
        text = text[:place] + random.choice(SCRAPS) + text[place + random.randint(0, 3) :]
    return text


@pytest.mark.parametrize("game", ["generic", "wrm", "empress", "astral"])
def test_a_damaged_file_is_read_or_refused(game, tmp_path):
    random = Random(game)
    read = 0
    with Player(game) as gm:
        for _ in range(40):
            files = {
                "a.json": json.dumps(damaged_tree(random.choice([BITS, INITIATIVE]), random)),
                "a.md": damaged_text(ELKS[random.choice(["note.md", "front.md"])], random),
                "a.csv": damaged_text(OLD_SCHOOL, random),
            }
            for name, text in files.items():
                (tmp_path / name).write_text(text)
                with suppress(Refusal):
                    source = read_source(gm.session.game, tmp_path / name)
                    preview = Preview(gm.session, source, random.random() < 0.5)
                    assert "\x1b" not in preview.words()
                    read += not preview.fault
    assert read > 5
