"""Records and reviews as compressed JSON, for the database."""

import json
import zlib
from typing import TypeVar

from games.engine.codec import decode, encode

T = TypeVar("T")


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(encode(value), separators=(",", ":")).encode())


def unpack(kind: type[T], packed: bytes | memoryview) -> T:
    return decode(kind, json.loads(zlib.decompress(packed)))
