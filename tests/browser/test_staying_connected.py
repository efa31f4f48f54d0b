"""A match goes on through whatever happens to the line, the tab, the device or the server."""

import json
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.board_driver import play
from tests.browser.tables import Table


def test_a_play_confirmed_without_network_is_sent_when_it_returns(new_table):
    table = new_table().start(dice=(3, 1))
    board, before = table.open(table.ann, "phone"), table.state
    board.tap(8)
    board.page.context.set_offline(True)
    expect(board.page.locator("#offline")).to_be_visible()
    board.tap(6)
    board.press("confirm")
    assert table.state["sequence"] == before["sequence"]

    board.page.context.set_offline(False)
    expect(board.page.locator("#status")).to_contain_text("is on roll")
    expect(board.page.locator("#offline")).to_be_hidden()
    assert table.state["last_play"]["text"] == "8/5 6/5"
    assert table.state["sequence"] == before["sequence"] + 1


@pytest.mark.parametrize("lost", ["question", "answer"])
def test_a_line_that_dies_in_silence_applies_a_play_and_its_chat_exactly_once(
    board_site, new_table, new_page, lost
):
    table = new_table().start(dice=(3, 1))
    page, lines = new_page(board_site, table.ann), []

    def connect(line):
        """The first line goes dead before it carries anything up, or only for the answers."""
        server, first, dead = line.connect_to_server(), not lines, []
        lines.append(line)

        def upwards(message):
            if first and json.loads(message).get("type") != "ping":
                dead.append(True)
            if not (dead and lost == "question"):
                server.send(message)

        line.on_message(upwards)
        server.on_message(lambda message: dead or line.send(message))

    page.route_web_socket("**/ws/matches/**", connect)
    page.clock.install()
    board, before = table.open_in(page), table.state
    board.tap(5)
    board.press("confirm")
    expect(page.locator("#status")).to_have_text("Sending…")
    page.get_by_role("button", name="Chat").click()
    page.get_by_label("Message").fill("Good luck")
    page.keyboard.press("Enter")
    page.clock.fast_forward(6000)
    expect(page.locator("#status")).to_contain_text("is on roll")
    expect(page.locator("#chat-lines li")).to_have_text([f"{table.ann.name} Good luck"])
    assert len(lines) > 1
    assert table.state["sequence"] == before["sequence"] + 1
    assert board.position() == table.state["board"]


def test_a_page_that_was_away_catches_up_with_a_whole_game(new_table):
    table = new_table().start({1: 1}, {6: 5}, on_roll=1)
    board = table.open(table.ann)
    board.page.context.set_offline(True)
    board.expect_online(False)
    table.take_turn(table.bob)
    table.take_turn(table.bob)
    table.take_turn(table.bob)
    board.page.context.set_offline(False)
    expect(board.page.locator("#dock")).to_contain_text(f"{table.bob.name} wins 1 point")
    board.page.keyboard.press("Enter")
    expect(board.page.locator("#game")).to_have_text("Game 2")
    assert board.position() == table.state["board"]


@pytest.mark.both_setups
def test_a_match_goes_on_after_the_server_crashes(own_site, new_page):
    people = own_site.person("ann"), own_site.person("bob")
    table = Table(own_site, new_page, *people, clock={"reserve": 600, "delay": 12})
    ann, bob = table.open(table.ann), table.open(table.bob, "phone")
    play(ann, bob, until=lambda: table.state["decision"] > 3 and ann.can_move())
    before = table.state

    own_site.stop(signal.SIGKILL)
    expect(bob.page.locator("#offline")).to_be_visible()
    play(ann, until=lambda: ann.page.locator("#status").inner_text() == "Sending…")
    made, attempts = ann.position(), []
    # Firefox holds a socket back for longer after each one that failed, so none may be tried.
    ann.page.on("websocket", lambda socket: attempts.append(socket.url))
    for __ in range(2):
        ann.page.wait_for_event("requestfailed", lambda request: request.url.endswith("/ping"))
    assert attempts == []
    own_site.start()

    expect(bob.page.locator("#match")).not_to_have_attribute(
        "data-decision", str(before["decision"])
    )
    assert bob.position() == made
    play(ann, bob, until=lambda: table.state["decision"] > before["decision"] + 6)
    assert table.state["status"] == "playing"


def test_a_second_tab_follows_and_nothing_happens_twice(new_table):
    table = new_table(cube=False).start(dice=(3, 1))
    first = table.open(table.ann)
    second = table.open_in(first.page.context.new_page())
    second.tap(24)
    first.tap(5)
    first.press("confirm")
    expect(second.page.locator("#status")).to_contain_text("is on roll")
    assert second.position() == table.state["board"]

    # Both tabs roll by themselves, as there is no cube to think about.
    table.take_turn(table.bob)
    played = table.take_turn(table.bob)
    for tab in (first, second):
        expect(tab.page.locator("#match")).to_have_attribute(
            "data-decision", str(played["decision"] + 1)
        )
        expect(tab.page.locator("#flash")).to_be_empty()
    assert table.state["decision"] == played["decision"] + 1


def test_clocks_follow_the_server_whatever_the_device_says(board_site, new_table, new_page):
    table = new_table(clock={"reserve": 600, "delay": 0}).start(dice=(3, 1))
    page = new_page(board_site, table.ann)
    page.clock.set_fixed_time("2001-01-01")
    table.open_in(page)
    clock = page.locator(".near .reserve")
    for wrong in ("2001-01-01", "2099-01-01"):
        page.clock.set_fixed_time(wrong)
        expect(clock).not_to_have_text(clock.inner_text())
        most = table.state["clock"]["reserve"][0]
        minutes, seconds = map(int, clock.inner_text().split(":"))
        least = table.state["clock"]["reserve"][0]
        assert least - 1 <= 60 * minutes + seconds <= most + 5
    expect(page.locator(".far .reserve")).to_have_text("10:00")


def test_running_out_of_time_is_shown(new_table):
    table = new_table(clock={"reserve": 2, "delay": 0})
    board = table.open(table.ann)
    for person in (table.ann, table.bob):
        table.act(person, "ready")
    expect(board.page.locator("#result")).to_contain_text("ran out of time.")
    expect(board.page.locator("#scoresheet")).to_contain_text("won on time")


def test_a_board_whose_player_has_been_signed_out_says_so(new_table):
    table = new_table(private=True).start(dice=(3, 1))
    page = table.open(table.ann).page
    page.context.clear_cookies()
    page.evaluate("dispatchEvent(new Event('offline'))")
    expect(page.locator("#signed-out").get_by_role("link", name="Sign in")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()
