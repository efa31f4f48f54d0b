"""Room for sockets, each of which is an open file. macOS starts a process with room for 256."""

import sys
from contextlib import suppress

# macOS reports no hard limit, and older releases then refuse more than the second of these.
WANTED = (65536, 10240)
# For the database, the engines and the connections by which pages are fetched.
RESERVE = 512


def make_room_for_sockets() -> int:
    """Raise the limit as far as the system allows, and say how many sockets then fit."""
    if sys.platform == "win32":
        # Windows has no such limit.
        return sys.maxsize
    import resource

    def limits() -> list[int]:
        both = resource.getrlimit(resource.RLIMIT_NOFILE)
        return [sys.maxsize if each == resource.RLIM_INFINITY else each for each in both]

    unchanged = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    for wanted in WANTED:
        soft, hard = limits()
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard)), unchanged))
    files = limits()[0]
    return max(files - RESERVE, files // 2)
