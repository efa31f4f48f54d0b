import pytest

from tests.browser.tables import Table
from tests.support.site import Site


@pytest.fixture(scope="session")
def board_site(tmp_path_factory):
    """A site that analyses nothing: a match that `Table.start` arranged does not fit its log."""
    with Site(tmp_path_factory.mktemp("site"), env={"BGSITE_ENGINE": "none"}) as running:
        yield running


@pytest.fixture(scope="session")
def regulars(board_site):
    """Two people whom tests share, since signing up is slow. Their preferences stay as they are."""
    return board_site.person("ann"), board_site.person("bob")


@pytest.fixture
def new_table(board_site, new_page, regulars):
    """Makes a `Table`, for the regulars unless `ann` is somebody else."""
    tables = []

    def make(length=5, ann=regulars[0], **terms):
        tables.append(Table(board_site, new_page, ann, regulars[1], length, **terms))
        return tables[-1]

    yield make
    for table in tables:
        table.close()
