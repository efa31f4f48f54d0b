"""Django's SQLite backend, with this process's writers in a queue.

SQLite makes a waiting writer sleep and retry, which under load leaves some waiting for seconds.
A lock wakes the next one at once.
"""

from functools import lru_cache
from threading import Lock
from typing import Any

from django.db.backends.sqlite3 import base

_writer = Lock()


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None:
            return _with_question_marks(query)
        return str(super().convert_query(query, param_names=param_names))  # type: ignore[misc]


@lru_cache(maxsize=256)
def _with_question_marks(query: str) -> str:
    """Django searches every query for `%s` each time, which takes longer than a move's queries."""
    return str(base.FORMAT_QMARK_REGEX.sub("?", query)).replace("%%", "%")


class DatabaseWrapper(base.DatabaseWrapper):
    _is_writer = False

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    def _start_transaction_under_autocommit(self) -> None:
        # If the wait runs out, SQLite's own locking still holds, and reports the cause.
        self._is_writer = _writer.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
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

    def _let_the_next_write(self) -> None:
        if self._is_writer:
            self._is_writer = False
            _writer.release()
