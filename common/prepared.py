"""Queries that are turned into SQL once, for pages and tasks that ask the same thing all day.

Building and compiling a queryset takes several times as long as running a small one. Django has no
public way to keep the result, so this hands a queryset a compiler whose work is done already.
"""

from collections.abc import Callable, Hashable
from copy import copy
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Expression, Model, QuerySet

P = ParamSpec("P")
T = TypeVar("T")

_FIELDS: dict[type, Any] = {
    int: models.BigIntegerField(),
    str: models.TextField(),
    datetime: models.DateTimeField(),
}


def prepared(build: Callable[P, QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Have a function that builds a queryset give its rows.

    It is called once, with expressions in place of its arguments, so it can only put them in
    filters. They are numbers, texts, times, models, or lists of those. `None`, `True` and `False`
    reach it as they are, and get a query each. Whatever changes, such as now, must be an argument.
    """

    @lru_cache(maxsize=64)
    def compiled(*shapes: Hashable) -> _Compiled:
        slots: Any = [_slot(index, shape) for index, shape in enumerate(shapes)]
        first, again = (_Compiled(build(*slots)) for __ in range(2))  # type: ignore[call-arg]
        if first.parameters != again.parameters:
            raise ValueError(f"{build.__name__} has a changing value that is not an argument.")
        return first

    @wraps(build)
    def run(*arguments: Any) -> list[T]:
        values = list(map(_plain, arguments))
        try:
            shapes = list(map(_shape, values))
        except _Unusual:
            return list(build(*values))  # type: ignore[call-arg]
        return compiled(*shapes).rows(values)

    return run  # type: ignore[return-value]


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_plain, value))
    return value.pk if isinstance(value, Model) else value


class _Unusual(Exception):
    """A value for Django to deal with, such as a number that no column could hold."""


def _shape(value: Any) -> Hashable:
    """All that the SQL depends on."""
    if value is None or isinstance(value, bool):
        return value
    return tuple(map(_kind, value)) if isinstance(value, list) else _kind(value)


def _kind(value: Any) -> type:
    for kind in _FIELDS:
        if isinstance(value, kind) and not (isinstance(value, int) and value.bit_length() > 63):
            return kind
    raise _Unusual


def _slot(index: int, shape: Any) -> Any:
    if isinstance(shape, tuple):
        return _Slot(index, shape[0], len(shape)) if shape else []
    return _Slot(index, shape) if isinstance(shape, type) else shape


class _Slot(Expression):
    """Stands for an argument, or for one that is a list of this `length`."""

    def __init__(self, index: int, kind: type, length: int = 0) -> None:
        super().__init__(_FIELDS[kind])
        self.index, self.length = index, length

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        marks = f"({', '.join(['%s'] * self.length)})" if self.length else "%s"
        return marks, [self]

    def get_group_by_cols(self) -> list[Any]:
        return []

    def filled(self, values: list[Any], connection: Any) -> list[Any]:
        own = values[self.index] if self.length else [values[self.index]]
        return [self.output_field.get_db_prep_value(each, connection) for each in own]


class _Compiled:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.queryset = queryset.all()
        self.compiler: Any = self.queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self.sql, self.parameters = self.compiler.as_sql()
        except EmptyResultSet:
            self.sql, self.parameters = "", ()
            return
        columns = [column for column, *__ in self.compiler.select[: self.compiler.col_count]]
        converters = self.compiler.get_converters(columns)
        self.compiler.get_converters = lambda columns: converters

    def rows(self, values: list[Any]) -> list[Any]:
        if not self.sql:
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = []
        for each in self.parameters:
            parameters += each.filled(values, connection) if isinstance(each, _Slot) else [each]
        compiler = copy(self.compiler)
        compiler.connection, compiler.as_sql = connection, lambda: (self.sql, parameters)
        queryset: Any = self.queryset.all()
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)
