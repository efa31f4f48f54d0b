"""The database as a whole: bringing it up to date, and reading it at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

_MIGRATION_LOCK = 0x62677369


def bring_up_to_date(always: bool = False) -> None:
    """Apply any new migrations. With `always`, run the steps that follow a migration regardless."""
    with migration_lock():
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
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


@contextmanager
def migration_lock() -> Iterator[None]:
    """Wait until no other process is migrating, and keep any from starting to."""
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
