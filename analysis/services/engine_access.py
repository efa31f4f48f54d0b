"""Putting a question to the engine while a person waits for the answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from django.utils.translation import gettext as _

from accounts.models import Player
from analysis.evaluator import EngineError, Evaluator, shared_evaluator
from common.errors import Conflict
from common.limits import Limit
from games.engine import RuleError
from games.terms import refusal_for

from .fair_play import require_engine, require_fair_play

QUESTIONS = Limit("positions", 60, 60)

# Each question holds one of the threads that serve pages, and a stuck engine must not get them all.
_places = BoundedSemaphore(4)


@contextmanager
def engine_for(player: Player) -> Iterator[Evaluator]:
    require_engine()
    require_fair_play(player)
    QUESTIONS.count(player.pk)
    if not _places.acquire(timeout=1):
        raise Conflict(_("The engine is busy. Try again."), code="no_answer")
    try:
        yield shared_evaluator(background=True)
    except RuleError as error:
        raise refusal_for(error) from error
    except EngineError as error:
        raise Conflict(_("The engine did not answer. Try again."), code="no_answer") from error
    finally:
        _places.release()
