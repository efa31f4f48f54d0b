"""Inserting many rows that differ in a few columns.

`bulk_create` makes an instance of each row and prepares each of its values, which was three
quarters of the time of a large import.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, JSONField, Model


def insert_like(pattern: Model, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Store a copy of an unsaved instance for each row, which has the values of these fields."""
    meta, database = pattern._meta, connections[DEFAULT_DB_ALIAS]
    own: list[Any] = [meta.get_field(name) for name in names]
    others = [each for each in meta.concrete_fields if each not in (*own, meta.auto_field)]
    shared = [each.get_db_prep_save(getattr(pattern, each.attname), database) for each in others]
    adapted = [
        (n, each) for n, each in enumerate(own) if isinstance(each, DateTimeField | JSONField)
    ]
    values = [[*row, *shared] for row in rows]
    for row in values:
        for index, field in adapted:
            row[index] = field.get_db_prep_save(row[index], database)
    columns = ", ".join(f'"{each.column}"' for each in (*own, *others))
    slots = f"({', '.join(['%s'] * (len(own) + len(others)))})"
    # Not `executemany`, which at every row waits for the interpreter while it holds the lock.
    size = max(1, database.ops.bulk_batch_size([*own, *others], values))
    with database.cursor() as cursor:
        for start in range(0, len(values), size):
            lot = values[start : start + size]
            cursor.execute(
                f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {", ".join([slots] * len(lot))}',
                list(chain.from_iterable(lot)),
            )
