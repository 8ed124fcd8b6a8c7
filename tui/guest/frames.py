"""What passes on the two pipes between the SSH door and a guest's app: a kind, a length, and those bytes."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import BinaryIO

HEADER = struct.Struct(">BI")
SIZE = struct.Struct(">HH")


class Kind(IntEnum):
    MESSAGE = 0
    """A message of the hub's protocol, in either direction."""
    KEYS = 1
    RESIZE = 2
    SCREEN = 3


def pack(kind: Kind, data: bytes) -> bytes:
    return HEADER.pack(kind, len(data)) + data


def pack_size(width: int, height: int) -> bytes:
    return pack(Kind.RESIZE, SIZE.pack(width, height))


def read_all(pipe: BinaryIO) -> Iterator[tuple[Kind, bytes]]:
    """Yield each frame until the pipe closes."""
    while len(header := pipe.read(HEADER.size)) == HEADER.size:
        kind, length = HEADER.unpack(header)
        yield Kind(kind), pipe.read(length)
