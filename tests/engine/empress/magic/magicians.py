MINUTE, HOUR, DAY = 60, 3_600, 86_400
OF_LEVEL = {1: "bless", 2: "augury", 3: "fly", 4: "dig", 5: "geas", 6: "maze"}


def magician(gm, class_name, spells="", level=1, name="Ada", **scores):
    """Make a magician who knows these spells, and has no mark that changes a number."""
    gm.pc(name, class_name, **scores)
    mark = "mark=white-hair" if class_name == "mystic" else ""
    for _ in range(level - 1):
        gm.do(f"xp {name} 100", f"level {name} {class_name} hp=1 {mark}")
    for spell in spells.split():
        gm.do(f"learn {name} {spell} way=free")


def seconds(gm, *lines):
    """Play some commands, and return the seconds that they took."""
    before = gm.state["clock"]
    gm.do(*lines)
    return gm.state["clock"] - before


def harm(gm, ability="toughness", name="Ada"):
    """Return an ability's fatigue, damage and loss."""
    tallies = gm.fields(name, "abilities")[ability]
    return tallies["fatigue"], tallies["damage"], tallies["loss"]
