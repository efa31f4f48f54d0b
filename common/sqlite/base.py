"""Django's SQLite backend, with this process's writers in a queue.

SQLite makes a waiting writer sleep and retry, which under load leaves some waiting for seconds.
A lock wakes the next one at once. Django has no public hook for the start and end of a transaction,
so this overrides three private methods, which tests/site/test_library_internals.py watches. Its
cursor remembers how each statement's placeholders were rewritten.
"""

from collections.abc import Callable
from functools import lru_cache
from threading import Lock
from time import monotonic
from typing import Any

from django.db.backends.sqlite3 import base

_LONGEST_KEPT = 8000
_WRITES = ("INSERT", "UPDATE", "DELETE")

_writer = Lock()
_next_writer = Lock()


def _wait_to_write(seconds: float) -> bool:
    """In turn: whoever has just written cannot go again before the one who is waiting."""
    give_up = monotonic() + seconds
    if not _next_writer.acquire(timeout=seconds):
        return False
    try:
        return _writer.acquire(timeout=max(0.0, give_up - monotonic()))
    finally:
        _next_writer.release()


class Cursor(base.SQLiteCursorWrapper):
    """Django's own rewrites each statement's placeholders every time that it is run."""

    def convert_query(self, query: str, *, param_names: Any = None) -> Any:
        if param_names is None and len(query) <= _LONGEST_KEPT:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)  # type: ignore[misc]


@lru_cache(maxsize=1000)
def _with_question_marks(query: str) -> Any:
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


class DatabaseWrapper(base.DatabaseWrapper):
    _is_writer = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *others: Any) -> Any:
        """A write outside any transaction joins the queue too."""
        if self.connection.in_transaction or not sql.startswith(_WRITES):
            return execute(sql, *others)
        self._wait_for_turn()
        try:
            return execute(sql, *others)
        finally:
            self._let_the_next_write()

    def create_cursor(self, name: Any = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    def _start_transaction_under_autocommit(self) -> None:
        self._wait_for_turn()
        try:
            with self.wrap_database_errors:
                self.connection.execute(f"BEGIN {self.transaction_mode}")  # type: ignore[attr-defined]
        except BaseException:
            self._let_the_next_write()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if autocommit:
            self._let_the_next_write()

    def _close(self) -> Any:
        try:
            return super()._close()  # type: ignore[misc]
        finally:
            self._let_the_next_write()

    def _wait_for_turn(self) -> None:
        # If the wait runs out, SQLite's own locking still holds, and reports the cause.
        self._is_writer = _wait_to_write(self.settings_dict["OPTIONS"]["timeout"])

    def _let_the_next_write(self) -> None:
        if self._is_writer:
            self._is_writer = False
            _writer.release()
