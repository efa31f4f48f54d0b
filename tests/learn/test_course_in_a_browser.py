"""The whole course, on a phone and by keyboard."""

import re

from playwright.sync_api import expect

from learn.course import LESSONS
from learn.diagrams import DIAGRAMS
from learn.steps import FindPoint, PlayRoll
from tests.browser.board_driver import BoardPage

# By lesson and step: what the hand does wrong, and the rule that the answer must link to.
SLIPS = {
    ("board", 1): (lambda board: board.tap(9), "set-up"),
    ("aim", 1): (lambda board: board.drag(15, 20), "direction"),
    ("moving", 1): (lambda board: press(board, "I do"), "opening"),
    ("blocks", 1): (lambda board: (board.tap(13), press(board, "Confirm")), "doubles"),
    ("blocks", 2): (lambda board: board.tap(19), "blocks"),
    ("blocks", 3): (lambda board: board.drag(7, 4), "both-dice"),
    ("blocks", 4): (lambda board: board.drag(20, 18), "larger-die"),
    ("hitting", 2): (lambda board: board.tap(13), "entering"),
    ("bearing-off", 1): (lambda board: board.drag(4, 0), "bearing-off"),
    ("bearing-off", 4): (lambda board: board.tap(1), "highest-point"),
    ("cube", 2): (lambda board: press(board, "Double"), "owning"),
    ("scoring", 1): (lambda board: tap_on(board, board.page.locator(".cube")), "doubling"),
    ("match", 3): (lambda board: press(board, "Double"), "crawford"),
}

FITS = """() => [document.documentElement, document.querySelector(".lesson-words")].every(
  (box) => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth)"""


def tap_on(board, locator):
    box = locator.bounding_box()
    board.point_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def press(board, label):
    tap_on(board, board.page.locator(f'.lesson-buttons .button:text-is("{label}")'))


def expect_verdict(page, outcome):
    expect(page.locator("#main")).to_have_attribute("data-outcome", outcome)
    assert page.evaluate(FITS), page.url


def solve(board, step):
    shown = step.shown()
    if isinstance(step, FindPoint):
        board.tap(int(step.solution))
    elif isinstance(step, PlayRoll):
        for move in shown["moves"]:
            board.tap(move.start)
        board.tap_dice()
    else:
        press(board, dict(shown["options"])[step.solution])


def test_a_beginner_on_a_phone_completes_every_lesson_and_is_offered_a_game(site, new_page):
    page = new_page(site, size="phone")
    board = BoardPage(page, "touch")
    page.goto("/learn/")
    page.get_by_role("link", name="Start the first lesson").click()
    for slug, lesson in LESSONS.items():
        for number, step in enumerate(lesson.steps, 1):
            expect(page).to_have_url(f"/learn/{slug}/#{number}")
            if (slug, number) in SLIPS:
                slip, rule = SLIPS[slug, number]
                slip(board)
                expect(page.locator("#verdict a")).to_have_attribute(
                    "href", f"/learn/rules/#{rule}"
                )
                assert page.evaluate(FITS), page.url
                page.keyboard.press("Backspace")
            solve(board, step)
            expect_verdict(page, "solved")
            if (slug, number) != ("match", len(lesson.steps)):
                tap_on(board, page.locator(".lesson-buttons .primary:visible"))

    expect(page.locator("#score")).to_contain_text("5 – 4")
    expect(page.locator("#onward .primary")).to_contain_text("Play a bot")
    page.goto("/learn/")
    expect(page.locator("h1")).to_have_text("You know how to play")


def test_a_lesson_by_keyboard_resumes_where_it_was_left(site, new_page):
    page = new_page(site)
    board = BoardPage(page, "keyboard")
    page.goto("/learn/hitting/#4")
    expect(page).to_have_url("/learn/hitting/#1")
    before = board.position()

    board.type("8/4 6/4")
    board.type("")
    expect_verdict(page, "missed")
    assert board.position() == before
    board.type("13/x")
    expect_verdict(page, "unreadable")
    board.tab_to("#buttons .quiet")
    page.keyboard.press("Enter")
    expect(page.locator(".board .arrow")).to_have_count(2)
    board.type("13/9 24/22")
    board.type("")
    expect_verdict(page, "solved")
    assert board.position()[1][25] == 1
    page.keyboard.press("Enter")
    expect(page).to_have_url("/learn/hitting/#2")
    expect(page.locator("#ask")).to_be_focused()

    page.goto("/learn/hitting/")
    expect(page).to_have_url("/learn/hitting/#2")
    board.type("bar/19")
    page.get_by_role("link", name="Rule: Blocked points").click()
    expect(page.locator(".rule:target h2")).to_contain_text("Blocked points")
    expect(page.locator(".rule .checker")).to_have_count(30 * len(DIAGRAMS))
    sides = re.findall(rb"/Type /Page\b", page.pdf(format="A4"))
    assert len(sides) == 2
