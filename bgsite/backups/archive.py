"""The backup file."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from common.errors import Invalid

FORMAT = 1
MANIFEST = "manifest.json"


def member_of(table: str) -> str:
    return f"tables/{table}.jsonl"


def tables_at(migrations: list[tuple[str, str]]) -> dict[str, type[Model]]:
    """Each table's model as it stood after these migrations."""
    apps = MigrationLoader(None).project_state(migrations).apps
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def columns_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.local_concrete_fields}


class Backup:
    """An open backup whose every byte has been checked."""

    def __init__(self, archive: ZipFile) -> None:
        manifest = json.loads(archive.read(MANIFEST))
        self.archive = archive
        self.made_at: str = manifest["made_at"]
        self.keys: dict[str, str] = manifest["keys"]
        self.migrations = [(app, name) for app, name in manifest["migrations"]]
        self.tables: dict[str, dict[str, Any]] = manifest["tables"]
        known = MigrationLoader(None).graph.nodes
        if manifest["format"] > FORMAT or any(each not in known for each in self.migrations):
            raise Invalid("That backup is from a later release. Upgrade bgsite first.")
        if set(self.tables) != set(tables_at(self.migrations)):
            raise ValueError("tables are missing")
        for table, described in self.tables.items():
            # Reading a member to its end checks its CRC.
            if sum(1 for __ in self.rows(table)) != described["rows"]:
                raise ValueError(f"rows of {table} are missing")

    def rows(self, table: str) -> Iterator[list[Any]]:
        with self.archive.open(member_of(table)) as lines:
            yield from map(json.loads, lines)


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    try:
        archive = ZipFile(path)
        backup = Backup(archive)
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise Invalid(f"Cannot read {path}: {error.strerror}.") from error
    except (
        BadZipFile,
        EOFError,
        LookupError,
        OSError,
        RuntimeError,
        TypeError,
        ValueError,
        zlib.error,
    ) as error:
        raise Invalid(f"{path} is damaged, or is not a backup ({error}).") from error
    with archive:
        yield backup
