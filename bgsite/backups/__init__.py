"""Backups that any later release can restore, into either database.

A backup is a zip of `manifest.json` and, for each table, its rows as lines of JSON. The manifest
names the migrations that the rows belong to: a restore builds that schema, loads the rows, and
migrates on from there.
"""

from .archive import opened
from .releases import require_site
from .restoring import database_is_in_use, restore, site_has_data
from .upgrading import keep_a_copy
from .writing import write_backup, wrong_keys

__all__ = [
    "database_is_in_use",
    "keep_a_copy",
    "opened",
    "require_site",
    "restore",
    "site_has_data",
    "write_backup",
    "wrong_keys",
]
