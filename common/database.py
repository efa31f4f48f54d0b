"""The database as a whole: bringing it up to date, and reading it at one moment."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

_MIGRATION_LOCK = 0x62677369


def bring_up_to_date(always: bool = False) -> None:
    """Apply any new migrations. With `always`, run the steps that follow a migration regardless."""
    with _one_process_at_a_time():
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if pending and executor.loader.applied_migrations and connection.vendor == "sqlite":
            _keep_a_copy()
        if pending or always:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def snapshot() -> Iterator[None]:
    """Let the reads inside see one moment, while others go on writing."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def one_wait_for_the_disk() -> AbstractContextManager[None]:
    """Around many small transactions. On PostgreSQL they stay apart, to free their row locks."""
    return transaction.atomic() if settings.ON_SQLITE else nullcontext()


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    # The pool would only report a time-out; a direct connection names the cause.
    with connection.wrap_database_errors:
        direct = connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
    with direct:
        direct.autocommit = True
        direct.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield


def _keep_a_copy() -> None:
    path = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
