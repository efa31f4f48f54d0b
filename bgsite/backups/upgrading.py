"""The copy that is taken before a database is migrated."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from common.files import written_whole

from .writing import write_backup

logger = logging.getLogger(__name__)


def keep_a_copy(plan: list[Any], **signal: Any) -> None:
    """Hears `pre_migrate`, so that no command can migrate a site without it."""
    if not plan or not MigrationRecorder(connection).applied_migrations():
        return
    on_sqlite = connection.vendor == "sqlite"
    name = f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.{'sqlite3' if on_sqlite else 'zip'}"
    path = settings.DATA_DIR / name
    try:
        (_copy_the_file if on_sqlite else write_backup)(path)
    except (OSError, sqlite3.Error) as error:
        raise ImproperlyConfigured(
            f"cannot save a copy as {path} ({error}), so the database was not upgraded."
        ) from error
    logger.warning("Upgrading the database. It was first saved as %s", path)


def _copy_the_file(path: Path) -> None:
    with written_whole(path) as draft, closing(sqlite3.connect(draft)) as copy:
        connection.connection.backup(copy)
