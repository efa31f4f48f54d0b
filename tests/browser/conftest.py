import pytest

from tests.browser.tables import Table


@pytest.fixture(scope="session")
def regulars(site):
    """Two people whom tests share, since signing up is slow. Their preferences stay as they are."""
    return site.person("ann"), site.person("bob")


@pytest.fixture
def new_table(site, new_page, regulars):
    """Makes a `Table`, for the regulars unless `ann` is somebody else."""
    tables = []

    def make(length=5, ann=regulars[0], **terms):
        tables.append(Table(site, new_page, ann, regulars[1], length, **terms))
        return tables[-1]

    yield make
    for table in tables:
        table.close()
