"""The state that this process last wrote for each match, which spares the next action decoding it.

A state is used only if the database still holds exactly that, so a rollback, or an action in
another process, does no harm.
"""

from collections import OrderedDict
from threading import Lock
from typing import Any

from games.engine import State
from games.models import Match

MOST = 2000

_states: OrderedDict[str, tuple[Any, State]] = OrderedDict()
_lock = Lock()


def keep(match: Match) -> None:
    with _lock:
        _states[match.id] = match.stored_state, match.state
        _states.move_to_end(match.id)
        if len(_states) > MOST:
            _states.popitem(last=False)


def restore(match: Match) -> None:
    kept = _states.get(match.id)
    if kept and kept[0] == match.stored_state:
        match.state = kept[1]
