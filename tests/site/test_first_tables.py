"""A new site's tables are made straight from the models. The tests' own come of the migrations."""

import subprocess
import sys

import pytest

DESCRIBE = """
import django; django.setup()
from django.db import connection
from common.database import bring_up_to_date

KEYS = "columns primary_key unique foreign_key check".split()
bring_up_to_date()
look = connection.introspection
with connection.cursor() as cursor:
    for table in look.table_names():
        cursor.execute(f"SELECT count(*) FROM {table}")
        print(table, "rows", cursor.fetchone())
        for column in look.get_table_description(cursor, table):
            # Django's own migration and model disagree on how wide this unused key is.
            if (table, column.name) != ("auth_group_permissions", "id"):
                print(table, column.name, column.type_code, column.display_size, column.null_ok)
        for rule in look.get_constraints(cursor, table).values():
            print(table, [rule[key] for key in KEYS])
"""


@pytest.mark.both_setups
def test_a_new_site_has_the_tables_and_rows_that_the_migrations_give(new_site):
    def described(site):
        command = [sys.executable, "-c", DESCRIBE]
        return sorted(subprocess.check_output(command, env=site.env, cwd=site.cwd).splitlines())

    migrated, new = new_site(), new_site()
    migrated.copy_migrated_database()
    assert described(new) == described(migrated) != []
