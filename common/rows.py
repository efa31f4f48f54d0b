"""Model instances in and out of hand-written SQL, for the one path that cannot afford the ORM.

Building and compiling the three queries of a move costs several times what running them does.
"""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Any, Generic, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, JSONField, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
Statement = tuple[str, list[Any]]


class Driver:
    """Runs statements on this thread's connection, without Django's cursors.

    Those add a twentieth to a move's cost. On PostgreSQL they also put the values into the text,
    so that the server plans each statement afresh.
    """

    def __init__(self) -> None:
        self.db: Any = connections[DEFAULT_DB_ALIAS]
        self.is_postgresql: bool = self.db.vendor == "postgresql"

    def stored_time(self, moment: datetime | None) -> datetime | str | None:
        """As Django stores it, which in SQLite is as text in UTC."""
        if moment is None or self.is_postgresql:
            return moment
        return moment.astimezone(UTC).isoformat(" ").removesuffix("+00:00")

    def fetch_one(self, sql: str, values: list[Any]) -> Any:
        with self.db.wrap_database_errors:
            return self._run(sql, values).fetchone()

    def write(self, sql: str, values: list[Any]) -> int:
        """Within a transaction, where SQLite's writers take turns. Gives the rows changed."""
        with self.db.wrap_database_errors:
            return int(self._run(sql, values).rowcount)

    def write_both(self, first: Statement, second: Statement) -> None:
        """Neither may need the other's effect. PostgreSQL takes them as one, which saves a trip."""
        if self.is_postgresql:
            self.write(f"WITH first AS ({first[0]}) {second[0]}", first[1] + second[1])
        else:
            self.write(*first)
            self.write(*second)

    def _run(self, sql: str, values: list[Any]) -> Any:
        db = self.db
        if not db.in_atomic_block:
            db.ensure_connection()
        db.validate_no_broken_transaction()
        cursor = db.Database.Cursor(db.connection) if self.is_postgresql else db.create_cursor()
        return cursor.execute(sql, values)


class Table(Generic[M]):
    """Follows its model's fields, so that a new column needs no change here or in the caller.

    Given `only` some fields, it leaves the others for Django to fetch if they are asked for.
    """

    def __init__(self, model: type[M], only: Collection[str] = ()) -> None:
        self.model = model
        self.name = model._meta.db_table
        self.fields: dict[str, Any] = {field.name: field for field in model._meta.concrete_fields}
        if only:
            self.fields = {name: self.fields[name] for name in only}
        self._attributes = [field.attname for field in self.fields.values()]
        self._json = self._names_of(JSONField)
        self._times = self._names_of(DateTimeField)

    def columns(self, alias: str) -> str:
        return ", ".join(f'{alias}."{field.column}"' for field in self.fields.values())

    def read(self, row: Iterator[Any], driver: Driver) -> M:
        """An instance from the next values in a row, which are those of `columns`."""
        values = dict(zip(self._attributes, row, strict=False))
        for name in self._json:
            values[name] = orjson.loads(values[name])
        for name in () if driver.is_postgresql else self._times:
            values[name] = values[name] and values[name].replace(tzinfo=UTC)
        # Made as unpickling makes one: `from_db` would set each field through its descriptor.
        instance = self.model.__new__(self.model)
        vars(instance).update(values, _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        return instance

    def inserting(self, driver: Driver, **values: Any) -> Statement:
        """To add a row. Give every field but an automatic key; a relation's value is its key."""
        return _insert(self, *values), self._stored(values, driver)

    def updating(self, driver: Driver, instance: M, names: Iterable[str]) -> Statement:
        values = {name: getattr(instance, self.fields[name].attname) for name in names}
        return _update(self, *values), [*self._stored(values, driver), instance.pk]

    def _stored(self, values: dict[str, Any], driver: Driver) -> list[Any]:
        for name in values.keys() & self._json:
            values[name] = orjson.dumps(values[name]).decode()
        for name in values.keys() & self._times:
            values[name] = driver.stored_time(values[name])
        return list(values.values())

    def _names_of(self, kind: type) -> set[str]:
        return {name for name, field in self.fields.items() if isinstance(field, kind)}


@cache
def _insert(table: Table[Any], *names: str) -> str:
    columns = ", ".join(f'"{table.fields[name].column}"' for name in names)
    return f'INSERT INTO "{table.name}" ({columns}) VALUES ({", ".join(["%s"] * len(names))})'


@cache
def _update(table: Table[Any], *names: str) -> str:
    changes = ", ".join(f'"{table.fields[name].column}" = %s' for name in names)
    return f'UPDATE "{table.name}" SET {changes} WHERE "{table.model._meta.pk.column}" = %s'
