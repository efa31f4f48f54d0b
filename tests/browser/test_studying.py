"""Looking deeper, collections and transcribing, in a browser."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.analysis.engines import needs_engine
from tests.analysis.test_deeper import OPENING
from tests.browser.board_driver import BoardPage

pytestmark = needs_engine

LAST_ROLLS = "XGID=-A----B------------aba----:0:0:1:21:0:0:0:0:10"


def test_a_play_is_tried_saved_and_played_on(site, new_page):
    page = new_page(site, site.person())
    page.goto(f"/analysis/?id={quote(OPENING)}")
    page.get_by_role("button", name="Try a play").click()
    expect(page.locator(".checker.movable").first).to_be_visible()
    for start, end in ((6, 3), (3, 2)):
        BoardPage(page).drag(start, end)
    expect(page.locator(".study-play").last).to_have_text("6/2yours")
    expect(page.locator("#xgid")).to_have_value(OPENING)

    page.goto(f"/analysis/?id={quote(LAST_ROLLS)}")
    page.get_by_role("button", name="Roll out").click()
    expect(page.locator(".study-evaluation[data-status=done]")).to_contain_text("Exact")
    page.get_by_role("link", name="Save to a collection").click()
    page.get_by_label("Note").fill("Take one off")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("link", name="Take the quiz").click()
    page.fill("#answer", "6/4 1/off")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Take one off")).to_be_visible()

    page.get_by_role("link", name="Analysis board").click()
    page.get_by_text("Play on against a bot").click()
    page.get_by_role("button", name="Play on").click()
    expect(page).to_have_url(re.compile("/matches/"))
    expect(page.locator(".checker.movable").first).to_be_visible()


def test_a_match_is_typed_in_without_waiting(site, new_page):
    page = new_page(site, site.person())
    page.goto("/transcribe/?second=Bob&length=2")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#prompt")).to_contain_text("opening roll")
    page.keyboard.type("31\n42\n65 13 2\nu65\ndt21 24/21\nw1\n")
    sheet = ["31: 8/5 6/5", "42: 8/4 6/4", "65: 24/13", "Doubles to 2", "Takes", "21: 24/21"]
    expect(page.locator("#prompt")).to_have_text("The match is over.")
    page.reload()
    expect(page.locator("#moves [class^=seat]")).to_have_text(sheet)
    page.get_by_role("button", name="Finish and analyse").click()
    expect(page.locator("#graph svg")).to_be_visible()
