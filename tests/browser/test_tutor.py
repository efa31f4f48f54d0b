import pytest
from playwright.sync_api import expect

from games.engine import Position, legal_plays
from tests.analysis.engines import needs_engine
from tests.browser.board_driver import BoardPage, running_play

pytestmark = needs_engine


@pytest.fixture
def pupil(site, new_page):
    """A visitor at their first play, with the tutor."""
    page = new_page(site)
    page.goto("/")
    page.get_by_label("With hints from the tutor").check()
    page.get_by_role("button", name="Play a bot now").click()
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    return BoardPage(page, "keyboard")


def a_blunder(board):
    """A play that the tutor will warn of. Until a roll allows one, the best is played."""
    while True:
        expect(board.page.locator(".checker.movable").first).to_be_visible()
        state = board.state()
        path = f"/matches/{state['id']}/tutor/{state['decision']}/"
        plays = legal_plays(Position.from_id(state["position_id"]), tuple(state["dice"]))
        for each in sorted(plays, key=lambda each: -sum(each.result.mine[1:4])):
            query = {"action": "play", "play": str(each)}
            advice = board.page.request.get(path, params=query).json()
            if advice["blunder"]:
                return str(each), advice["best"]
        board.type(advice["best"])
        board.type("")
        has_played(board, state)


def has_played(board, state):
    match = board.page.locator("#match")
    expect(match).not_to_have_attribute("data-decision", str(state["decision"]))


def test_a_hint_is_drawn_and_a_blunder_is_taken_back_and_then_played_anyway(pupil):
    page = pupil.page
    blunder, best = a_blunder(pupil)
    state, start = pupil.state(), pupil.position()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#status")).to_contain_text(f"Best: {best}")
    assert page.locator(".arrow.best").count() >= 2

    for answer in ("Take it back", "Play it anyway"):
        assert (pupil.state()["decision"], pupil.position()) == (state["decision"], start)
        pupil.type(blunder)
        page.get_by_role("button", name="Confirm").click()
        expect(page.locator("#dock")).to_contain_text(f"Better, in green: {best}")
        assert page.locator(".arrow.error").count() >= 2
        page.get_by_role("button", name=answer).click()
    has_played(pupil, state)
    expect(page.locator(".plate.near .last")).to_contain_text(blunder)


def test_play_goes_on_when_the_tutor_does_not_answer(pupil):
    state = pupil.state()
    pupil.page.route("**/tutor/**", lambda route: route.abort())
    pupil.type(running_play(state))
    pupil.type("")
    expect(pupil.page.locator("#flash")).to_contain_text("could not check")
    has_played(pupil, state)


def test_a_spectator_flips_the_board_and_loads_no_tutor(pupil, site, new_page):
    page, loaded = new_page(site), []
    page.on("request", lambda request: loaded.append(request.url))
    page.goto(pupil.page.url)
    BoardPage(page).expect_online()
    visitors = page.locator('.checker[data-seat="0"][data-point="6"]').first
    below = visitors.bounding_box()["y"]
    page.get_by_role("button", name="Flip the board").click()
    expect(page.locator(".plate.near .player")).to_have_text("BeginnerBot")
    expect(page.locator(".plate.near")).to_have_attribute("data-shade", "dark")
    assert visitors.bounding_box()["y"] < below - 200
    assert not [url for url in loaded if "tutor" in url]
