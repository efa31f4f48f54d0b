import json
from base64 import b64encode
from collections.abc import Iterator
from datetime import date, time
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from common import keys
from common.database import snapshot
from common.files import written_whole
from common.models import KeyFingerprint

from .archive import FORMAT, MANIFEST, columns_of, member_of, tables_at
from .releases import stored_migrations

_BATCH = 2000


def write_backup(path: Path) -> int:
    """Write one moment of the site to `path`, whole or not at all, and count the rows.

    The tables are those that the database has, which may be an earlier release's.
    """
    with written_whole(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        return _fill(archive)


def wrong_keys() -> list[str]:
    """The names of this process's keys that are not those that the database was made with."""
    if KeyFingerprint._meta.db_table not in connection.introspection.table_names():
        return []
    known = dict(KeyFingerprint.objects.values_list("name", "fingerprint"))
    return [
        name
        for name, key in keys.current().items()
        if name in known and known[name] != keys.fingerprint(key)
    ]


def _fill(archive: ZipFile) -> int:
    wrong = wrong_keys()
    tables: dict[str, dict[str, Any]] = {}
    made_at = timezone.now().isoformat(timespec="seconds")
    with snapshot():
        migrations = stored_migrations()
        for table, model in tables_at(migrations).items():
            columns, count = list(columns_of(model)), 0
            with archive.open(member_of(table), "w", force_zip64=True) as lines:
                for row in _rows(model, columns):
                    lines.write(f"{json.dumps(row, default=_text)}\n".encode())
                    count += 1
            tables[table] = {"columns": columns, "rows": count}
    manifest = {
        "format": FORMAT,
        "made_at": made_at,
        "migrations": migrations,
        "keys": {name: key for name, key in keys.current().items() if name not in wrong},
        "tables": tables,
    }
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return sum(table["rows"] for table in tables.values())


def _rows(model: type[Model], columns: list[str]) -> Iterator[tuple[Any, ...]]:
    """A table of any size, a batch at a time."""
    rows = rest = model._base_manager.order_by(model._meta.pk.attname).values_list(*columns)
    key = columns.index(model._meta.pk.attname)
    while batch := list(rest[:_BATCH]):
        yield from batch
        rest = rows.filter(pk__gt=batch[-1][key])


def _text(value: Any) -> str:
    """What a field's `to_python` reads back. Django's own encoder would drop microseconds."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
