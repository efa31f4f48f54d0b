"""Model instances in and out of hand-written SQL, for the one path that cannot afford the ORM.

Building and compiling the three queries of a move costs several times what running them does.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

M = TypeVar("M", bound=Model)


class Table(Generic[M]):
    """Follows its model's fields, so that a new column needs no change here or in the caller."""

    def __init__(self, model: type[M]) -> None:
        self.model = model
        self.name = model._meta.db_table
        self.fields: dict[str, Any] = {field.name: field for field in model._meta.concrete_fields}
        self.columns = ", ".join(f'"{self.name}"."{f.column}"' for f in self.fields.values())

    def read(self, row: Sequence[Any], cursor: CursorWrapper) -> M:
        """An instance from the values of `columns`."""
        values = list(row)
        for index, column, convert in self._converters:
            values[index] = convert(values[index], column, cursor.db)
        return self.model.from_db(DEFAULT_DB_ALIAS, list(self.fields), values)

    def insert(self, cursor: CursorWrapper, **values: Any) -> None:
        """Add a row. Give every field but an automatic key; a relation's value is its key."""
        columns = ", ".join(f'"{self.fields[name].column}"' for name in values)
        slots = ", ".join(["%s"] * len(values))
        cursor.execute(
            f'INSERT INTO "{self.name}" ({columns}) VALUES ({slots})', self._stored(values, cursor)
        )

    def update(self, cursor: CursorWrapper, instance: M, names: Iterable[str]) -> None:
        values = {name: getattr(instance, self.fields[name].attname) for name in names}
        changes = ", ".join(f'"{self.fields[name].column}" = %s' for name in values)
        where = f'"{self.model._meta.pk.column}" = %s'
        cursor.execute(
            f'UPDATE "{self.name}" SET {changes} WHERE {where}',
            [*self._stored(values, cursor), instance.pk],
        )

    def _stored(self, values: dict[str, Any], cursor: CursorWrapper) -> list[Any]:
        return [
            self.fields[name].get_db_prep_save(value, cursor.db) for name, value in values.items()
        ]

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        database = connections[DEFAULT_DB_ALIAS]
        columns = [field.get_col(self.name) for field in self.fields.values()]
        return [
            (index, column, convert)
            for index, column in enumerate(columns)
            for convert in database.ops.get_db_converters(column)
            + column.get_db_converters(database)
        ]
