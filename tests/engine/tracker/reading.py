"""Short readings of a GM's table, through `show` alone."""


def names(gm):
    return [one["name"] for one in gm.state["characters"]]


def effects(gm, name):
    return [one["name"] for one in gm.fields(name, "effects")]


def items(gm, name):
    return {one["name"]: (one["count"], one["stowed"]) for one in gm.fields(name, "items")}


def now(gm):
    state = gm.state
    return state["round"], state["turn"]


def turns(gm, count):
    """Who acts after each of so many `next`."""
    return [gm.do("next", "show").fields["state"]["turn"] for _ in range(count)]


def seen(gm):
    """All that the players get: the text and the state."""
    reply = gm.do("show players")
    return reply.text, reply.fields["state"]
