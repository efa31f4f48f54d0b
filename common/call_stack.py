"""Room for deep calls, which makes the ORM and templates quicker.

CPython keeps frames in chunks of 16 kB, and maps and unmaps one each time that a call crosses the
end of the last (python/cpython#142183). A page does that hundreds of times. A frame that asks for
just over half of a large chunk leaves the other half to all the calls that it makes.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def with_room(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return function(*args, **kwargs)


with_room.__code__ = with_room.__code__.replace(co_stacksize=2**14)
