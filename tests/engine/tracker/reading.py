"""Short readings of a GM's table, through `show` alone."""


def names(gm):
    return [who["name"] for who in gm.state["characters"]]


def effects(gm, name):
    return [effect["name"] for effect in gm.fields(name, "effects")]


def items(gm, name):
    return {item["name"]: (item["count"], item["stowed"]) for item in gm.fields(name, "items")}


def now(gm):
    state = gm.state
    return state["round"], state["turn"]


def turns(gm, count):
    """Send `next` so many times, and list who acts after each."""
    return [gm.do("next", "show").fields["state"]["turn"] for _ in range(count)]


def seen(gm):
    """Return all that the players get: the text and the state."""
    reply = gm.do("show players")
    return reply.text, reply.fields["state"]
