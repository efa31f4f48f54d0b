"""Moving checkers on the match page."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.tables import OPENING, side

HOME = {6: 5, 5: 5, 4: 5}


def mine(board):
    return {point: count for point, count in enumerate(board.position()[0]) if count and point}


def opening(**changes):
    points = OPENING | {int(name[1:]): count for name, count in changes.items()}
    return {point: count for point, count in points.items() if count}


@pytest.mark.parametrize("size", ["desktop", "phone", "landscape"])
def test_taps_swaps_and_undo_need_no_server(new_table, size):
    table = new_table().start(dice=(1, 3))
    board = table.open(table.ann, size)
    board.page.context.set_offline(True)

    board.tap(13)
    assert mine(board) == opening(p13=4, p10=1), "a tap plays the larger die"
    board.press("undo")
    board.tap_dice()
    board.tap(24)
    assert mine(board) == opening(p24=1, p23=1), "swapped, it plays the smaller"
    board.press("undo")
    board.tap(13)
    assert mine(board) == opening(p13=4, p10=1), "or the other, if only that fits"
    board.press("undo")
    board.tap(5)
    assert mine(board) == opening(p8=2, p6=4, p5=2), "an empty point is made"
    expect(board.page.locator(".near .pips b")).to_have_text("163")
    board.press("undo")
    assert mine(board)[5] == 1, "undo goes step by step"

    board.page.context.set_offline(False)
    board.tap(8 if mine(board)[8] == 3 else 6)
    board.tap_dice()
    expect(board.page.locator("#status")).to_contain_text("is on roll")
    assert table.state["board"][0] == list(side(opening(p8=2, p6=4, p5=2)))
    sizes = "({scrollWidth: w, scrollHeight: h}) => w <= innerWidth && h <= innerHeight"
    assert board.page.locator("html").evaluate(sizes)


def test_a_drag_crosses_dice_and_hits_only_where_it_is_dropped(new_table):
    table = new_table().start(theirs={7: 1, 6: 14}, dice=(6, 4))
    board = table.open(table.ann)

    board.page.mouse.move(*board.spot(24))
    lit = board.page.locator(".hints .lit").evaluate_all("all => all.map(e => e.dataset.point)")
    assert sorted(lit) == ["14", "18", "20"]
    board.drag(24, 15)
    assert mine(board) == OPENING
    board.drag(24, 14)
    assert (mine(board), board.position()[1][25]) == (opening(p24=1, p14=1), 0)
    board.press("undo")
    board.press("undo")
    board.drag(24, 18)
    board.drag(18, 14)
    assert board.position()[1][25] == 1
    board.press("confirm")
    expect(board.page.locator(".near .last")).to_have_text("6-4: 24/18*/14")


def test_a_finger_drags_and_bears_off(new_table):
    table = new_table().start({6: 7, 2: 1}, HOME, dice=(6, 2))
    board = table.open(table.ann, "phone")
    expect(board.page.locator('.checker[data-seat="0"][data-point="6"]').last).to_have_text("7")
    touch = board.page.context.new_cdp_session(board.page)
    for kind, point in [("touchStart", 6), ("touchMove", 3), ("touchMove", 0), ("touchEnd", None)]:
        points = [] if point is None else [dict(zip("xy", board.spot(point), strict=True))]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert mine(board) == {6: 6, 2: 1}
    board.tap(0)
    assert mine(board) == {6: 6}


def test_confirm_takes_a_tap_straight_after_a_quick_drag(new_table):
    table = new_table().start(dice=(6, 5))
    board = table.open(table.ann, "phone")
    touch = board.page.context.new_cdp_session(board.page)
    (x, y), (to_x, to_y) = board.spot(24), board.spot(13)
    box = board.page.locator('[data-command="confirm"]').bounding_box()
    confirm = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    path = [{"x": x + (to_x - x) * n / 8, "y": y + (to_y - y) * n / 8} for n in range(9)]
    steps = [("touchStart", path[:1]), *(("touchMove", [spot]) for spot in path[1:])]
    steps += [("touchEnd", []), ("touchStart", [confirm]), ("touchEnd", [])]
    # The events carry their own times, so the drag is a flick however slow the machine is.
    start = time.time()
    for number, (kind, points) in enumerate(steps):
        event = {"type": kind, "touchPoints": points, "timestamp": start + number * 0.016}
        touch.send("Input.dispatchTouchEvent", event)
    expect(board.page.locator(".near .last")).to_have_text("6-5: 24/13")


def test_a_checker_on_the_bar_comes_first(new_table):
    table = new_table().start({25: 1, 13: 14}, dice=(4, 2))
    board = table.open(table.ann)
    board.tap(13)
    expect(board.page.locator("#flash")).to_have_text("Enter from the bar first.")
    board.tap(23)
    assert mine(board) == {23: 1, 13: 14}


def test_typed_plays_and_what_a_screen_reader_hears(new_table):
    table = new_table().start(dice=(6, 2))
    board = table.open(table.ann, hand="keyboard")
    page, heard = board.page, board.page.locator("#narration")

    board.type("2418")
    expect(page.locator("#flash")).to_contain_text("Write a play like")
    board.type("24/19 13/11")
    refusal = table.ann.api.post(
        f"matches/{table.id}/actions/",
        json={"action": "play", "play": "24/19 13/11", "decision": table.state["decision"]},
    )
    expect(page.locator("#flash")).to_have_text(refusal.json()["detail"])
    board.type("13/7")
    page.keyboard.press("Backspace")
    board.type("24/18 13/11")
    expect(heard).to_contain_text("24 to 18, 13 to 11. Press Enter to confirm.")
    board.type("position")
    expect(heard).to_contain_text("159 pips: 1 on 24, 1 on 18, 4 on 13, 1 on 11, 3 on 8, 5 on 6.")
    board.type("")
    expect(heard).to_contain_text(f"{table.ann.name} plays 24 to 18, 13 to 11.")

    table.act(table.bob, "double")
    expect(heard).to_contain_text(f"{table.bob.name} doubles to 2.")
    expect(heard).to_contain_text("pass and lose 1 point")
    board.type("")
    board.type("take")
    expect(heard).to_contain_text("takes, and owns the cube at 2.")
    high, low = sorted(table.act(table.bob, "roll")["dice"], reverse=True)
    expect(heard).to_contain_text(f"{table.bob.name} rolls {high} and {low}.")


def test_the_opponents_play_glides_step_by_step_and_stays_marked(new_table):
    table = new_table().start(theirs={18: 1, 6: 14}, dice=(6, 1), on_roll=1)
    board = table.open(table.ann, reduced_motion="no-preference")
    board.page.evaluate(
        """() => {
          window.glides = [];
          const animate = Element.prototype.animate;
          Element.prototype.animate = function (...details) {
            if (this.matches(".checker")) glides.push(`${this.dataset.seat}:${this.dataset.point}`);
            return animate.apply(this, details);
          };
        }"""
    )
    table.act(table.bob, "play", play="13/7* 8/7")
    expect(board.page.locator("#status")).to_have_text("Your turn: roll or double")
    assert sorted(board.page.evaluate("glides")) == ["0:25", "1:7", "1:7"]
    assert board.position() == table.state["board"]
    expect(board.page.locator('.checker.moved[data-point="7"]')).to_have_count(2)
    expect(board.page.locator(".footprint")).to_have_count(2)


def test_preferences_apply_at_once_and_are_saved(board_site, new_table):
    table = new_table(ann=board_site.person("ann")).start(dice=(3, 1))
    board = table.open(table.ann)
    page = board.page
    board.tap(8)
    page.get_by_role("button", name="Board", exact=True).click()
    for choice in ("Leather", "Dark checkers", "Clockwise", "Point numbers", "Pip counts"):
        with page.expect_response("**/me/preferences/"):
            page.get_by_label(choice, exact=True).click()
    with page.expect_response("**/me/preferences/"):
        page.get_by_label("Mute").click()

    for _ in ("at once", "after a reload"):
        expect(page.locator("#board")).to_have_attribute("data-board-theme", "leather")
        expect(page.locator('.checker.dark[data-seat="0"]')).to_have_count(15)
        assert board.spot(1)[0] < board.spot(12)[0]
        expect(page.locator(".board .numbers")).to_be_hidden()
        expect(page.locator(".near .pips")).to_be_hidden()
        expect(page.get_by_label("Mute")).to_have_attribute("aria-pressed", "true")
        assert mine(board) == opening(p8=2, p5=1)
        page.reload()
    board.tap(6)
    assert mine(board) == opening(p8=2, p6=4, p5=2)


def test_forced_plays_and_greedy_bear_offs_are_made_by_choice(board_site, new_table):
    ann = board_site.person("ann")
    for preference, points, text in [
        ("auto_forced", {24: 1, 1: 14}, "6-5: 24/13"),
        ("greedy_bearoff", HOME, "6-5: 6/off 5/off"),
    ]:
        ann.api.patch("me/preferences/", json={preference: True})
        table = new_table(ann=ann).start(points, HOME, dice=(6, 5))
        page = table.new_page(board_site, ann)
        page.goto(table.path)
        expect(page.locator(".near .last")).to_have_text(text)
