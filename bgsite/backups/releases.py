"""Which release a database is at, found without changing it."""

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from common.database import migration_lock
from common.errors import Invalid


def stored_migrations() -> list[tuple[str, str]]:
    """The last migration of each app that the database has had; none if it holds no site."""
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    if not applied <= set(loader.graph.nodes):
        raise Invalid("The database is from a later release. Upgrade bgsite first.")
    followed = {
        parent.key
        for key in applied
        for parent in loader.graph.node_map[key].parents
        if parent.key[0] == key[0]
    }
    return sorted(applied - followed)


def require_site(up_to_date: bool = False) -> None:
    """For a command that only reads, and so neither makes a site nor upgrades one."""
    with migration_lock():
        stored = stored_migrations()
    if not stored:
        raise Invalid("The database holds no site. Check BGSITE_DATA_DIR and DATABASE_URL.")
    if up_to_date and set(stored) != set(MigrationLoader(None).graph.leaf_nodes()):
        raise Invalid(
            "The database is from an earlier release, and was left as it is. "
            "Start the site, or run `bgsite migrate`, to upgrade it."
        )
