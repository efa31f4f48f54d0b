"""axe finds no serious or critical fault at the board, light or dark. The crawl has the rest."""

import pytest
from playwright.sync_api import expect

from games.engine import Cube
from tests.support.site import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


@pytest.fixture
def audit():
    """Fails if axe finds a serious or critical fault in a page as it now stands."""
    if not AXE.exists():
        pytest.skip("axe is not installed; `npm install` brings it")

    def run(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        faults = []
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
            faults += [
                f"{scheme}: {fault['id']} at {node['target']}: {node['failureSummary']}"
                for fault in found
                if fault["impact"] in ("serious", "critical")
                for node in fault["nodes"]
            ]
        assert not faults, "\n".join([page.url, *faults])

    return run


def test_the_audit_can_fail(board_site, new_page, audit):
    page = new_page(board_site)
    page.set_content("<button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        audit(page)


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_the_board_from_waiting_room_to_result(new_table, audit, size):
    table = new_table(clock={"reserve": 600, "delay": 12})
    page = table.open(table.ann, size).page
    audit(page)

    table.start(on_roll=1, cube=Cube(2, 1))
    table.act(table.bob, "double")
    page.reload()
    page.get_by_role("button", name="Board", exact=True).click()
    expect(page.get_by_role("button", name="Take")).to_be_enabled()
    audit(page)

    table.close()
    page.get_by_role("button", name="Chat").click()
    expect(page.locator("#rating-changes li")).to_have_count(2)
    audit(page)
