"""The pictures that a view names, as PNG files with one pixel for each of the art's.

    /art/face.png?seed=Ada&creature=false&head=&robe=&hair=&skin=    the fields of a `Face`; 12 by 12
    /art/figure.png?name=Ada&tradition=ID                            a `Fighter`, facing right; 32 by 30
    /art/arena.png?left=Ada&left_tradition=ID&right=Bo&...           the fields of an `Arena`; 120 by 60

The last two also take `founders`, as JSON.
A picture is drawn from its address alone, so it can tell nothing of the table.
"""

import struct
import zlib
from collections.abc import Mapping

import msgspec

from engine.core.seat_view import Face
from engine.core.text import MAX_NAME
from engine.refusal import Malformed, Unknown
from engine.tracker.roster.stored import Portrait
from tui.art.picture import Picture
from tui.art.portraits import PORTRAIT_ROWS, PORTRAIT_WIDTH, draw_portrait, likeness_of, likeness_of_kind
from tui.astral.stage.figures import FigureSize, draw_figure
from tui.serve import arena
from tui.tracker.likeness import with_choices

_FIGURE_MARGIN = 5
"""Room for wings, a cape and a staff."""
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_CHANNEL = 8
_WITH_ALPHA = 6


class _Wizard(msgspec.Struct):
    name: str
    tradition: str


def draw(kind: str, fields: Mapping[str, str]) -> bytes:
    """Draw a picture on a clear ground, or refuse."""
    given = {name: value for name, value in fields.items() if value and name != "founders"}
    if any(len(value) > MAX_NAME for value in given.values()):
        raise Malformed(f"A part of a picture has a name of at most {MAX_NAME} characters.")
    try:
        founders: arena.Founders = msgspec.json.decode(fields.get("founders", "[]"), type=arena.Founders)
        if kind == "face":
            return png(_face(msgspec.convert(given, Face, strict=False)))
        if kind == "figure":
            return png(_figure(msgspec.convert(given, _Wizard), founders))
        if kind == "arena":
            return png(arena.paint(msgspec.convert(given, arena.Arena, strict=False), founders))
    except (msgspec.DecodeError, UnicodeError) as fault:
        raise Malformed(f"That picture cannot be drawn: {fault}.") from None
    raise Unknown("There is no such picture.")


def _face(face: Face) -> Picture:
    dealt = likeness_of_kind(face.seed) if face.creature else likeness_of(face.seed)
    chosen = Portrait(head=face.head, robe=face.robe, hair=face.hair, skin=face.skin)
    picture = Picture(PORTRAIT_WIDTH, PORTRAIT_ROWS)
    draw_portrait(picture, 0, 0, with_choices(dealt, chosen))
    return picture


def _figure(wizard: _Wizard, founders: arena.Founders) -> Picture:
    size = FigureSize.LARGE
    picture = Picture(size.width + 2 * _FIGURE_MARGIN, size.height // 2)
    draw_figure(picture, _FIGURE_MARGIN, 0, arena.figure(wizard.name, wizard.tradition, founders), size)
    return picture


def png(picture: Picture) -> bytes:
    rows = bytearray()
    for row in picture.pixels:
        # Each row begins with the number of its filter, and 0 is none.
        rows.append(0)
        for pixel in row:
            rows.extend((*pixel, 255) if pixel else (0, 0, 0, 0))
    header = struct.pack(">IIBBBBB", picture.width, picture.height, _BITS_A_CHANNEL, _WITH_ALPHA, 0, 0, 0)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(rows)) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
