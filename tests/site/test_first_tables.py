"""A new site's tables are made straight from the models. The tests' own come of the migrations."""

import pytest

from tests.support.tables import described


@pytest.mark.embedded_only
def test_a_new_site_has_the_tables_and_rows_that_the_migrations_give(new_site):
    migrated, new = new_site(), new_site()
    migrated.copy_migrated_database()
    assert described(new) == described(migrated)
