"""The database as a whole: bringing it up to date, and reading it at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import sleep
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

_TAKE_MIGRATION_LOCK = f"SELECT pg_try_advisory_xact_lock({0x62677369})"


def bring_up_to_date(always: bool = False) -> None:
    """Apply any new migrations. With `always`, run the steps that follow a migration regardless."""
    with migration_lock():
        if not connection.introspection.table_names():
            create_tables()
            always = True
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if pending or always:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def create_tables() -> None:
    """Make an empty database what the migrations would, without the many seconds that they take."""
    migrations = MigrationLoader(None).graph.nodes
    record: Any = MigrationRecorder.Migration
    with connection.schema_editor() as editor:
        for model in (record, *apps.get_models()):
            editor.create_model(model)
        record.objects.bulk_create(record(app=app, name=name) for app, name in migrations)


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
        # Behind PgBouncer a session outlives its client, and a session's lock with it. So the lock
        # is a transaction's, and those who wait for it keep none of the server's connections.
        while not direct.execute(_TAKE_MIGRATION_LOCK).fetchone()[0]:
            direct.rollback()
            sleep(0.1)
        direct.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
