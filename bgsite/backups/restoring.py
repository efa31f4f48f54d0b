import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import islice

from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from accounts.models import Player
from bgsite import environment
from common.database import bring_up_to_date, create_tables
from common.errors import Invalid
from common.files import scratch_folder, written_whole

from .archive import Backup, columns_of, tables_at
from .releases import stored_migrations


def site_has_data() -> bool:
    """Whether anybody has used the site. A first start makes only the bots."""
    tables = connection.introspection.table_names()
    if Player._meta.db_table in tables:
        return Player.objects.exclude(kind=Player.Kind.BOT).exists()
    if tables:
        raise Invalid("The database holds tables that are not bgsite's. Restore into an empty one.")
    return False


def database_is_in_use() -> bool:
    if connection.vendor == "sqlite":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND backend_type = 'client backend'"
            " AND application_name <> current_setting('application_name')"
        )
        return cursor.fetchone() is not None


def restore(backup: Backup) -> None:
    """Make the site what the backup holds, and upgrade it."""
    load(backup)
    bring_up_to_date(always=True)


def load(backup: Backup) -> None:
    """Put in the backup's tables, rows and keys. If that fails, the database is as it was."""
    with ExitStack() as drafts:
        # The keys are written first and take their places last, so a full disk changes nothing.
        for name, key in backup.keys.items():
            path = settings.DATA_DIR / environment.KEY_FILES[name]
            drafts.enter_context(written_whole(path)).write_text(f"{key}\n")
        _replace_the_database(backup)


def _replace_the_database(backup: Backup) -> None:
    tables = tables_at(backup.migrations)
    with _empty_file() if connection.vendor == "sqlite" else _emptied_tables():
        executor = MigrationExecutor(connection)
        if set(backup.migrations).issuperset(executor.loader.graph.leaf_nodes()):
            create_tables()
        else:
            executor.migrate(backup.migrations)
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                # Migrations leave foreign keys checked at once, and these rows come in any order.
                cursor.execute("SET CONSTRAINTS ALL DEFERRED")
            for table, model in tables.items():
                _load_table(backup, table, model)
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)


@contextmanager
def _empty_file() -> Iterator[None]:
    # SQLite cannot change its schema inside one long transaction, so the work is done aside.
    real = connection.settings_dict["NAME"]
    with scratch_folder(settings.DATA_DIR) as folder:
        connection.close()
        connection.settings_dict["NAME"] = folder / "restored.sqlite3"
        try:
            yield
            with closing(sqlite3.connect(real)) as target:
                connection.connection.backup(target)
        finally:
            connection.close()
            connection.settings_dict["NAME"] = real


@contextmanager
def _emptied_tables() -> Iterator[None]:
    # An earlier release had tables that this one has not.
    ours = [*tables_at(stored_migrations()), "django_migrations"]
    with transaction.atomic():
        with connection.cursor() as cursor:
            names = ", ".join(map(connection.ops.quote_name, ours))
            cursor.execute(f"DROP TABLE IF EXISTS {names} CASCADE")
        yield


def _load_table(backup: Backup, table: str, model: type[Model]) -> None:
    # Plain SQL, because saving a model would stamp its `auto_now` fields afresh.
    fields = [columns_of(model)[name] for name in backup.tables[table]["columns"]]
    quoted = connection.ops.quote_name
    names = ", ".join(quoted(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quoted(table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = (
        [
            None if value is None else field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in backup.rows(table)
    )
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {quoted(table)}")
        while batch := list(islice(rows, 2000)):
            cursor.executemany(insert, batch)
