"""The engine's values as JSON.

States, actions and events are stored in this form, so a field may be added, with a default, but
never renamed or removed.
"""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from common.messages import Message, from_json, to_json

from .notation import Move
from .position import Position

T = TypeVar("T")
_PLAIN = frozenset({bool, int, float, str, NoneType})


def encode(value: Any) -> Any:
    """A value as plain JSON data. Fields that are None are left out."""
    return value if type(value) in _PLAIN else _encoder(type(value))(value)  # type: ignore[arg-type]


def encode_changes(before: Any, encoded: dict[str, Any], after: Any) -> dict[str, Any]:
    """`encode(after)`, given that of `before`. The parts that the two share are not done again."""
    data = dict(encoded)
    for name in after.__slots__:
        if (item := getattr(after, name)) is getattr(before, name):
            continue
        if item is None:
            data.pop(name, None)
        else:
            data[name] = encode(item)
    return data


@cache
def _encoder(kind: Any) -> Callable[[Any], Any]:
    if issubclass(kind, Enum):
        return attrgetter("_value_")
    if issubclass(kind, tuple | list):
        return lambda items: [item if type(item) in _PLAIN else encode(item) for item in items]
    if kind is Message:
        return to_json
    if kind is Position:
        return attrgetter("id")
    if not is_dataclass(kind):
        return lambda value: value
    names = [field.name for field in fields(kind)]
    return lambda value: {
        name: item if type(item) in _PLAIN else encode(item)
        for name in names
        if (item := getattr(value, name)) is not None
    }


def decode(kind: type[T], data: Any) -> T:
    """The value that `encode` turned into `data`."""
    value: T = _decoder(kind)(data)  # type: ignore[arg-type]
    return value


@cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    if isinstance(kind, UnionType):
        [present] = (option for option in get_args(kind) if option is not NoneType)
        return _decoder(present)
    if get_origin(kind) is tuple:
        item = _decoder(get_args(kind)[0])
        return lambda data: tuple(map(item, data))
    if kind is Position:
        return Position.from_id
    if kind is str:
        return from_json
    if kind is Move:
        return Move._make
    if is_dataclass(kind) and isinstance(kind, type):
        hints = get_type_hints(kind)
        parts = {name: _decoder(hint) for name, hint in hints.items()}
        absent = {name: None for name, hint in hints.items() if isinstance(hint, UnionType)}
        return lambda data: kind(**absent | {key: parts[key](item) for key, item in data.items()})
    return kind  # type: ignore[no-any-return]
