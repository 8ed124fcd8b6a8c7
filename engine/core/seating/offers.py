"""What the seats leave the GM to do."""

from engine.core.commands.offer import Offer
from engine.core.table import Table


def approval_offers(table: Table) -> list[Offer]:
    """Offer a yes and a no to the oldest waiting act of each seat."""
    offers = []
    for name in sorted(table.seats):
        waiting = table.seats[name].waiting
        if waiting:
            given = {"seat": name, "number": waiting[0].number}
            offers.append(Offer(f"Approve {name}: {waiting[0].command}", "approve", given))
            offers.append(Offer(f"Say no to {name}", "reject", given))
    return offers
