import pytest

from tests.engine.empress.magic.magicians import harm, magician

ROWS = {
    (1, "lawful"): "Holy tattoo/Daily meditation/Grace before meals/Detached/Empathic/Loved by children",
    (1, "neutral"): "Strange eyes/Wet dog smell/Extra finger/Strange appetite/Claws/Double-jointed",
    (1, "chaotic"): "Hairless/Gravel voice/Dark presence/Hairy moles/Acid spittle/Third nipple",
    (2, "lawful"): "No meat/Open symbol/Ritual scars/Night fast/Slow to strike/White hair",
    (2, "neutral"): "Musk/Moon prayer/Daily drunk/Stub tail/Monthly bath/Shaggy",
    (2, "chaotic"): "Unnerves animals/Foul breath/Rude shadow/Cruel laughter/Bloody tears/False smile",
    (3, "lawful"): "Flower eater/Bound to heal/Odd speech/Old enmity/Oathbound/Flagellant",
    (3, "neutral"): "Restless indoors/Relentless/Strange skin/Fangs/Corpulent/Cannot whisper",
    (3, "chaotic"): "Blood drinker/Headaches/Sickened by children/Visions/Bleeding gold/Spoils food",
    (4, "lawful"): "/".join(
        f"Sworn to {vow}" for vow in ["peace", "poverty", "truth", "the law", "stand", "help"]
    ),
    (4, "neutral"): "Bone spurs/Burned by metal/Shuns the sun/Man-eater/Bestial mind/Spurns spells",
    (4, "chaotic"): "Glimpse of the abyss/Tentacle/Constant pain/Rotting/Unhealing/Ill omen",
}
SCORES = {
    "Detached": (10, 10, 12, 9),
    "Empathic": (10, 10, 9, 11),
    "Double-jointed": (9, 12, 10, 10),
    "Flagellant": (10, 9, 10, 10),
    "Corpulent": (11, 8, 10, 10),
    "Bone spurs": (10, 7, 10, 10),
    "Rotting": (8, 10, 10, 10),
    "Bestial mind": (10, 10, 9, 10),
    "Glimpse of the abyss": (10, 10, 10, 10),
}


def marked(gm, mark, dice="", **scores):
    """A warrior 1: +2 to hit, +1 on Toughness and Dexterity saves."""
    gm.pc(**scores)
    return gm.do(f"mark Ada {mark} dice={dice}" if dice else f"mark Ada {mark}")


@pytest.mark.parametrize(("level", "alignment"), ROWS)
def test_e110_each_mark_has_its_face_and_its_scores(gm, level, alignment):
    gm.pc()
    for face, name in enumerate(ROWS[level, alignment].split("/"), 1):
        more = "20" if name in ("Bestial mind", "Glimpse of the abyss") else "*"
        gm.do(f"mark Ada level={level} alignment={alignment} dice={face},{more}")
        assert gm.fields("Ada", "marks")[0].startswith(name)
        assert gm.fields("Ada", "toughness", "dexterity", "mind", "spirit") == SCORES.get(name, (10,) * 4)
        gm.do("undo")


@pytest.mark.parametrize(
    ("mark", "first", "words"),
    [
        ("strange-eyes", "", "red lavender reflective white"),
        ("strange-appetite", "", "vegetables milk cheese insects"),
        ("strange-skin", "", "blue transparent orange teal"),
        ("odd-speech", "1,", "order articles slow long"),
        ("tentacle", "", "arm arm leg leg"),
    ],
)
def test_a_marks_own_d4(gm, mark, first, words):
    gm.pc()
    for face, word in enumerate(words.split(), 1):
        gm.do(f"mark Ada {mark} dice={first}{face}")
        assert word in gm.fields("Ada", "marks")[0]
        gm.do("undo")


@pytest.mark.parametrize(
    ("mark", "dice", "situation", "by"),
    [
        ("loved-by-children", "", "children", 3),
        ("gravel-voice", "", "charming", -1),
        ("dark-presence", "", "intimidation", 1),
        ("dark-presence", "", "soothing", -1),
        ("hairy-moles", "", "seduction", -1),
        ("foul-breath", "", "seduction", -3),
        ("fangs", "", "soothing", -2),
        ("rotting", "", "charisma", -2),
        ("rotting", "", "seduction", -2),
        *[("odd-speech", f"{face},1", "charisma", 1 - face) for face in (1, 2, 3)],
    ],
)
def test_e110_a_situational_mark_moves_only_that_roll(gm, mark, dice, situation, by):
    marked(gm, mark, dice)
    gm.do("add Post")
    assert gm.total(f"check Ada spirit dc=10 situation={situation} dice=10") == 10 + by
    assert gm.total(f"react Ada Post situation={situation} dice=10") == 10 + by
    assert gm.total(f"check Ada mind dc=10 situation={situation} dice=10") == 10
    assert gm.total("check Ada spirit dc=10 dice=10") == 10


@pytest.mark.parametrize(
    ("mark", "situation", "by"), [("shuns", "sunlight", -2), ("constant", "painkillers", -1)]
)
def test_a_penalty_to_all_rolls(yard, mark, situation, by):
    marked(yard, mark)
    assert yard.total(f"check Ada mind dc=10 situation={situation} dice=10") == 10 + by
    yard.do(f"effect Ada {situation}")
    assert yard.total("save Ada mind dc=10 dice=10") == 10 + by
    assert yard.total("attack Ada Post dice=5") == 7 + by


@pytest.mark.parametrize(
    ("mark", "weapon", "by"), [("claws", "claws", -1), ("fangs", "bite", 0), ("bone", "spurs", 0)]
)
def test_natural_weapons_do_a_d4(yard, mark, weapon, by):
    marked(yard, mark)
    assert yard.total(f"attack Ada Post with={weapon} dice=15,4") == 17 + by
    assert yard.fields("Post", "hp") == 95
    assert yard.refused(f"attack Ada Post with={weapon} dice=15,5")


def test_bone_spurs_take_the_place_of_armor(gm):
    gm.pc()
    gm.do("give Ada plate", "mark Ada bone-spurs")
    assert gm.fields("Ada", "hc") == 14
    assert gm.refused("equip Ada plate")


@pytest.mark.parametrize(
    ("mark", "face"),
    [
        ("slow-to-strike", 14),
        ("cruel", 10),
        ("restless", 15),
        ("relentless", 16),
        ("sickened", 13),
        ("man-eater", 15),
        ("spurns", 20),
        ("constant", 14),
    ],
)
def test_the_dc_of_a_marks_save(gm, mark, face):
    marked(gm, mark)
    assert gm.passes(f"trial Ada {mark} dice={face}")
    assert not gm.passes(f"trial Ada {mark} dice={face - 1},*")


@pytest.mark.parametrize(
    ("mark", "face", "words"),
    [
        ("loved", 1, "following"),
        ("loved", 6, "nothing"),
        ("bleeding", 6, "6 rounds"),
        ("spoils", 6, "6 days"),
    ],
)
def test_a_marks_d6(gm, mark, face, words):
    marked(gm, mark)
    assert words in gm.do(f"trial Ada {mark} dice={face}").text
    assert gm.refused(f"trial Ada {mark} dice=7")


def test_a_whisper_is_a_luck_test(gm):
    marked(gm, "cannot-whisper")
    assert gm.chance("trial Ada cannot-whisper") == "3/10"


def test_animal_handling_always_fails(gm):
    marked(gm, "unnerves-animals")
    assert gm.chance("skill Ada animal-handling").startswith("0")


def test_a_childs_touch_sickens_for_d6_rounds(gm):
    marked(gm, "sickened")
    gm.do("trial Ada sickened dice=2,3", "wait 2r")
    assert gm.effects("Ada") == ["vomiting"]
    gm.do("wait 1r")
    assert gm.effects("Ada") == []


def test_e111_drink_costs_a_silver_and_one_roll_of_fatigue(gm):
    marked(gm, "daily-drunk")
    gm.do("trial Ada daily-drunk dice=4")
    assert harm(gm, "dexterity") == harm(gm, "mind") == (4, 0, 0)
    assert gm.fields("Ada", "counters")["silver"] == 99


def test_e111_a_day_without_a_gold_piece_brings_a_headache(gm):
    marked(gm, "headaches")
    gm.do("count Ada silver 49")
    gm.do("count Ada gold 1", "wait 1d")
    assert (gm.fields("Ada", "counters").get("gold", 0), gm.effects("Ada")) == (0, [])
    for _ in range(2):
        gm.do("wait 1d")
        assert gm.total("check Ada mind dc=10 dice=10") == 9
    gm.do("count Ada gold 1", "wait 1d")
    assert gm.total("check Ada mind dc=10 dice=10") == 10


def test_e112_a_first_attack_is_lost_until_the_save_is_made(yard):
    marked(yard, "slow-to-strike")
    yard.do("fight dice=6,1")
    assert yard.loss("Post", "attack Ada Post dice=13") == 0
    assert yard.loss("Post", "next", "next dice=6,1", "attack Ada Post dice=14,15,2") == 2
    assert yard.loss("Post", "next", "next dice=6,1", "attack Ada Post dice=15,2") == 2


@pytest.mark.parametrize(
    ("lines", "hp"), [(["sleep dice=14"], 5), (["sleep dice=15"], 10), (["effect Ada outdoors", "sleep"], 10)]
)
def test_e112_bad_sleep_gives_no_hit_points(gm, lines, hp):
    marked(gm, "restless")
    gm.do("hurt Ada 5", *lines)
    assert gm.fields("Ada", "hp") == hp


@pytest.mark.parametrize(
    ("mark", "hp", "dc", "effect"), [("relentless", 9, 16, "fixated"), ("man-eater", 1, 15, "feeding")]
)
def test_a_compulsion_holds_until_a_rounds_save(gm, mark, hp, dc, effect):
    marked(gm, mark)
    gm.do(f"add Rat hp={hp}", "add Post hp=99", "order fixed", "fight")
    dice = "15,2,1,2" if hp == 1 else "15,2,2"
    gm.do(f"attack Ada Rat result=success dice={dice}")
    assert gm.effects("Ada") == [effect]
    gm.do(f"trial Ada {mark} dice={dc - 1}")
    assert gm.effects("Ada") == [effect]
    turns = 2 if hp > 1 else 1
    gm.do(*["next"] * turns, f"next dice={dc}")
    assert gm.effects("Ada") == []


@pytest.mark.parametrize(("dice", "damage"), [("2", 0), ("20", 0), ("1,12", 1), ("1,11,4,1", 4)])
def test_e113_a_vision_comes_one_day_in_twenty(gm, dice, damage):
    marked(gm, "visions")
    gm.do(f"wait 1d dice={dice}")
    assert harm(gm, "spirit") == (0, damage, 0)


@pytest.mark.parametrize(("dice", "lost"), [("18", 1), ("17,5", 5)])
def test_e113_a_bestial_mind_is_lost_once(gm, dice, lost):
    marked(gm, "bestial-mind", dice)
    gm.do("wait 1w")
    assert harm(gm, "mind") == (0, 0, lost)


@pytest.mark.parametrize(("dice", "damage"), [("19", 1), ("18,4,1", 4)])
def test_e113_the_abyss_is_one_shock_of_dc_22(gm, dice, damage):
    marked(gm, "glimpse", dice, spirit=18)
    assert harm(gm, "spirit") == (0, damage, 0)
    gm.do("wait 1w")
    assert gm.fields("Ada", "spirit") == 18


@pytest.mark.parametrize(("face", "total", "move"), [(1, 9, 30), (2, 9, 30), (3, 10, 20), (4, 10, 20)])
def test_e114_a_tentacle_lowers_the_score_or_the_pace(gm, face, total, move):
    marked(gm, "tentacle", str(face))
    gm.pc("Bo")
    gm.do("mark Bo tentacle dice=1")
    assert gm.total("check Ada dexterity dc=10 situation=tentacle dice=10") == total
    assert gm.fields("Ada", "move", "dexterity") == (move, 10)


def test_e114_a_tentacle_spoils_a_shot(yard):
    marked(yard, "tentacle", "1", dexterity=16)
    yard.do("give Ada sling")
    shot = "attack Ada Post with=sling dice=3"
    assert yard.total(shot) - yard.total(f"{shot} situation=tentacle") == 2


def test_e114_metal_burns_hit_points(gm):
    marked(gm, "burned-by-metal")
    gm.pc("Bo", more="gear=dagger,club")
    assert gm.loss("Ada", "attack Bo Ada with=dagger dice=15,2") == 3
    assert gm.loss("Ada", "attack Bo Ada with=club dice=15,2") == 2
    assert gm.loss("Ada", "trial Ada burned", "wait 3r") == 3


def test_e114_an_ill_omen_lowers_luck_tests_nearby(gm):
    marked(gm, "ill-omen")
    gm.pc("Bo")
    lines = ["luck-test Ada", 'luck-test Bo situation="ill omen"', "luck-test Bo"]
    assert [gm.chance(line) for line in lines] == ["1/4", "1/4", "3/10"]


@pytest.mark.parametrize(("face", "hp"), [(20, 2), (19, 6)])
def test_e114_a_made_save_throws_off_an_allys_spell(gm, face, hp):
    marked(gm, "spurns-spells")
    magician(gm, "mystic", "second-wind", name="Bo")
    gm.do("hurt Ada 8", f"cast Bo second-wind Ada dice={face}")
    assert (gm.fields("Ada", "hp"), gm.fields("Bo", "toughness")) == (hp, 9)


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        (["sleep dice=14"], 10),
        (["sleep dice=13"], 7),
        (["effect Ada painkillers", "sleep"], 9),
        (["sleep dice=13", "wait 16h", "sleep dice=19"], 10),
        (["sleep dice=13", "wait 14h", "sleep dice=19"], 10),
    ],
)
def test_pain_is_settled_each_morning(gm, lines, total):
    marked(gm, "constant-pain")
    gm.do("time 22:00", *lines)
    assert gm.total("check Ada mind dc=10 dice=10") == total


def test_only_magic_heals_the_unhealing(gm):
    marked(gm, "unhealing")
    magician(gm, "mystic", "quicken-recovery", name="Bo")
    gm.do("damage Ada toughness 5", "fatigue Ada toughness 2", "wait 1w")
    assert harm(gm) == (0, 5, 0)
    gm.do("cast Bo quicken-recovery Ada", "wait 1w")
    assert harm(gm) == (0, 3, 0)
