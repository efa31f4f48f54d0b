from playwright.sync_api import expect

from tests.analysis.engines import needs_engine
from tests.browser.board_driver import BoardPage, play
from tests.support.site import PASSWORD, unique

pytestmark = needs_engine


def test_a_visitor_plays_a_first_game_on_a_phone_and_keeps_it_on_signing_up(site, new_page):
    page, name = new_page(site, size="phone"), unique("newcomer")
    page.goto("/")
    page.get_by_role("button", name="Play a bot now").tap()
    expect(page.locator(".checker.movable").first).to_be_visible()
    expect(page.get_by_text("Tap or drag")).to_be_visible()
    # Typed plays run, which ends a game sooner than taps on the rearmost checker.
    board = BoardPage(page, "keyboard")
    match = board.state()["id"]

    page.get_by_role("link", name="Home").tap()
    page.get_by_role("link", name="Back to your game").tap()
    board.expect_online()
    play(board)

    page.get_by_role("link", name="Sign up and keep this game").tap()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").tap()
    page.wait_for_url(f"**/matches/{match}/")
    expect(page.locator(".plate.near .player")).to_have_text(name)
    assert board.state()["ending"] == "played"
