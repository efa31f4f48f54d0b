"""Which tests need to run again on PostgreSQL for every kind of SQL statement to be sent to it.

The run on SQLite notes what each test sent. A test that has no such note always runs again.
"""

import re
from collections import Counter
from contextlib import contextmanager
from hashlib import sha256
from unittest.mock import patch

from django.db import connection

from common.rows import Driver


def _digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def _kind(sql):
    """The same whatever its numbers, and however many values or rows it lists."""
    one_value = re.sub(r"%s(, %s)+", "%s", re.sub(r"\b\d+\b|\"s\d+_x\d+\"", "", sql))
    return _digest(re.sub(r"(\(%s\))(, \(%s\))+", r"\1", one_value))


@contextmanager
def sent():
    """A list that grows with each statement, whether it goes through Django or past it."""
    found, run = [], Driver._run

    def through_django(execute, sql, *arguments):
        found.append(sql)
        return execute(sql, *arguments)

    def past_django(driver, sql, values):
        found.append(sql)
        return run(driver, sql, values)

    with connection.execute_wrapper(through_django), patch.object(Driver, "_run", past_django):
        yield found


@contextmanager
def noted(item):
    with sent() as found:
        yield
    kinds = sorted(set(map(_kind, set(found))))
    item.config.cache.set(f"statements/{_digest(item.nodeid)}", [len(found), kinds])


def needless(items):
    """Those of these tests whose statements the rest send too. The costliest go first."""
    notes = {item: item.config.cache.get(f"statements/{_digest(item.nodeid)}", 0) for item in items}
    notes = {item: note for item, note in notes.items() if note}
    senders = Counter(kind for __, kinds in notes.values() for kind in kinds)
    found = set()
    for item, (__, kinds) in sorted(notes.items(), key=lambda each: -each[1][0]):
        if all(senders[kind] > 1 for kind in kinds):
            senders.subtract(kinds)
            found.add(item)
    return found


@contextmanager
def sqlite_steps(every=1):
    """A list that grows with SQLite's own count of its work, which no machine's speed affects."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), every)
    try:
        yield steps
    finally:
        connection.connection.set_progress_handler(None, 0)
