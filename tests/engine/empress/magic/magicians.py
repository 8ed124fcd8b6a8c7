MINUTE, HOUR, DAY = 60, 3_600, 86_400
OF_LEVEL = {1: "bless", 2: "augury", 3: "fly", 4: "dig", 5: "geas", 6: "maze"}


def magician(gm, calling, spells="", level=1, name="Ada", **scores):
    """No mark of theirs changes a number."""
    gm.pc(name, calling, **scores)
    for _ in range(level - 1):
        gm.do(f"xp {name} 100", f"level {name} {calling} hp=1{' mark=white-hair' * (calling == 'mystic')}")
    for spell in spells.split():
        gm.do(f"learn {name} {spell} way=free")


def seconds(gm, *lines):
    before = gm.state["clock"]
    gm.do(*lines)
    return gm.state["clock"] - before


def harm(gm, ability="toughness", name="Ada"):
    """Fatigue, damage and loss."""
    tallies = gm.fields(name, "abilities")[ability]
    return tallies["fatigue"], tallies["damage"], tallies["loss"]
