"""An adventure in plain text and as data, for a GM with no screen."""

from engine.tracker.adventure.parsed import Adventure, Block, Place, Spans
from engine.tracker.adventure.stored import Progress, Visit


def contents(adventure: Adventure, progress: Progress) -> str:
    """List the places, with > before the present one and a tick before the others visited."""
    lines = [adventure.title]
    for name in adventure.places:
        mark = "✓" if name in progress.visits else " "
        lines.append(f"{'>' if name == progress.place else mark} {name}")
    return "\n".join(lines)


def place_in_words(adventure: Adventure, place: Place, progress: Progress) -> str:
    visit = progress.at(place.name)
    lines = [place.name or adventure.title]
    passage = 0
    for block in place.blocks:
        if not block.depth:
            lines.append("")
        if block.passage not in (0, passage):
            passage = block.passage
            lines.append(f"[read {passage}{' ✓' if passage in visit.read else ''}]")
        lines += _block_lines(block, visit)
    if place.exits:
        lines += ["", "Exits: " + "; ".join(way.place for way in place.exits)]
    return "\n".join(lines)


def _block_lines(block: Block, visit: Visit) -> list[str]:
    if block.kind == "table":
        lines = [" | ".join(_with_hooks(cell, visit) for cell in row) for row in block.rows]
    else:
        lines = _with_hooks(block.spans, visit).split("\n")
    margin = ("> " if block.passage else "") + "  " * max(0, block.depth - 1)
    if block.marker:
        lines[0] = f"{'✓' if block.choice in visit.taken else block.marker} {lines[0]}"
    return [(margin + line).rstrip() for line in lines]


def _with_hooks(spans: Spans, visit: Visit) -> str:
    text = ""
    for span in spans:
        tick = " ✓" if span.hook in visit.spent else ""
        text += f"[hook {span.hook}{tick}: {span.text}]" if span.hook else span.text
    return text


def place_fields(place: Place, progress: Progress) -> dict[str, object]:
    visit = progress.at(place.name)
    return {
        "place": place.name or None,
        "passages": [{"text": part.text, "read": part.number in visit.read} for part in place.passages],
        "hooks": [{"command": hook.command, "spent": hook.number in visit.spent} for hook in place.hooks],
        "exits": [{"place": way.place, "visited": way.place in progress.visits} for way in place.exits],
    }
