"""A site's tables as its database describes them, once they are up to date."""

import subprocess
import sys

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
        print(table, "has rows:", cursor.fetchone())
        for column in look.get_table_description(cursor, table):
            # Django's own migration and model disagree on how wide this unused key is.
            if (table, column.name) != ("auth_group_permissions", "id"):
                print(table, column.name, column.type_code, column.display_size, column.null_ok)
        for rule in look.get_constraints(cursor, table).values():
            print(table, [rule[key] for key in KEYS])
"""


def described(site, count_rows=True):
    command = [sys.executable, "-c", DESCRIBE]
    lines = subprocess.check_output(command, env=site.env, cwd=site.cwd, text=True).splitlines()
    assert lines
    return sorted(line for line in lines if count_rows or "has rows:" not in line)
