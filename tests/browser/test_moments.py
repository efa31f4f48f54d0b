"""The waiting room, offers, the ends of games and matches, and talk."""

from playwright.sync_api import expect

from games.engine import Cube
from tests.browser.board_driver import BoardPage
from tests.browser.tables import OPENING
from tests.support.services import wait_for
from tests.support.site import unique

CLOCK = {"reserve": 600, "delay": 12}


def test_a_challenger_is_ready_by_the_link_and_only_while_they_stay(
    board_site, new_table, new_page
):
    table = new_table(7, clock=CLOCK)
    ann = new_page(board_site, table.ann)
    ann.goto(f"{table.path}?ready=1")
    bob = table.open(table.bob, "phone").page
    room = bob.locator("#waiting-room")
    expect(room).to_contain_text(f"{table.ann.name} challenges you")
    expect(room).to_contain_text("7 points")
    expect(room).to_contain_text(table.state["commitment"])
    expect(room.locator(".is-ready")).to_contain_text(table.ann.name)
    assert table.ann.get(f"matches/{table.id}/dice/")["player_seeds"][0] != "none"
    assert "ready" not in ann.url

    ann.goto("/play/")
    expect(room).to_contain_text("was ready, then left")
    ann.goto(table.path)
    expect(ann.get_by_role("button", name="I’m ready")).to_be_visible()

    expect(bob.get_by_role("button", name="Decline")).to_be_visible()
    bob.clock.install()
    bob.clock.pause_at(bob.evaluate("Date.now() / 1000 + 1"))
    bob.get_by_role("button", name="Accept").click()
    cancel = bob.get_by_role("button", name="Cancel the match")
    expect(cancel).to_be_disabled()  # It has slid under the finger.
    bob.clock.resume()
    cancel.click()
    expect(ann.locator("#result h2")).to_have_text("The match was called off")


def test_a_tournament_match_counts_down_and_leads_back_to_its_event(board_site, regulars, new_page):
    ann, bob = regulars
    club = ann.post("clubs/", name=unique("Club "))["slug"]
    terms = {"name": "Winter Cup", "format": "knockout", "match_length": 3, "no_show_minutes": 10}
    event = f"tournaments/{ann.post('tournaments/', club=club, **terms)['id']}/"
    for person in regulars:
        ann.post(f"{event}entries/", player=person.name)
    ann.post(f"{event}start/")
    match = wait_for(lambda: ann.get(event)["pairings"][0]["match"])

    page = new_page(board_site, bob)
    page.goto(f"/matches/{match}/")
    board = BoardPage(page)
    board.expect_online()
    expect(page.locator("#waiting-room")).to_contain_text("Whoever has not turned up in 9:")
    expect(page.locator('[data-command="cancel"]')).to_be_hidden()
    for command in ("ask:give_up", "ask:resign", "resign"):
        board.press(command)
    expect(page.locator("#result")).to_contain_text(f"{bob.name} forfeited the match.")
    page.get_by_role("link", name="Back to the event").click()
    expect(page).to_have_url(f"/{event}")


def test_a_gammon_is_reckoned_up_and_crawford_is_labelled(new_table):
    table = new_table(5).start({1: 1}, {13: 15}, dice=(2, 1), cube=Cube(2, 1))
    board = table.open(table.ann, "phone")
    expect(board.page).to_have_title(f"● {table.ann.name} v {table.bob.name} · bgsite")
    board.page.clock.install()
    board.page.clock.pause_at(4e9)
    board.tap(1)
    board.press("confirm")

    dock = board.page.locator("#dock")
    expect(dock).to_contain_text("You win 4 points")
    expect(dock).to_contain_text("Gammon × cube 2 = 4. The score is 4–0. Next is the Crawford")
    assert board.position()[0][0] == 15, "the last position stays while the card is read"
    board.page.clock.run_for(4000)
    expect(board.page.locator("#crawford")).to_be_visible()
    expect(board.page.locator(".board .cube")).to_be_hidden()
    assert board.position() == table.state["board"]


def test_a_roll_with_no_legal_play_is_held_to_be_read(new_table):
    closed = {1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 5}
    table = new_table().start({25: 1, 13: 14}, closed)
    board = table.open(table.ann)
    board.page.clock.install()
    board.page.clock.pause_at(4e9)
    board.press("roll")
    expect(board.page.locator("#status")).to_contain_text("You cannot play")
    board.page.clock.run_for(1200)
    expect(board.page.locator("#status")).to_contain_text("You cannot play")
    expect(board.page.locator(".die")).to_have_count(2)
    board.page.clock.run_for(400)
    expect(board.page.locator("#status")).to_contain_text("is on roll")


def test_a_slip_of_the_thumb_neither_passes_nor_takes(new_table):
    table = new_table(3).start(on_roll=1, cube=Cube(2, 1))
    board = table.open(table.ann, "phone")
    page, dock = board.page, board.page.locator("#dock")
    page.clock.install()
    page.clock.pause_at(4e9)
    offered = table.act(table.bob, "double")
    expect(dock).to_contain_text("doubles to 4")
    expect(dock).to_contain_text("pass and lose 2 points (0–2)")

    page.get_by_role("button", name="Take").tap(force=True)
    page.clock.run_for(500)
    box = page.get_by_role("button", name="Pass").bounding_box()
    for _ in range(3):
        board.point_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.clock.run_for(500)
    expect(dock).to_contain_text("Pass the double?")
    assert table.state["decision"] == offered["decision"]

    board.press("pass")
    expect(dock).to_contain_text(f"{table.bob.name} wins 2 points")


def test_resigning_a_game_and_then_the_match(new_table):
    table = new_table(7).start(cube=Cube(2, 0))
    ann, bob = table.open(table.ann), table.open(table.bob, "landscape")
    for command in ("ask:give_up", "ask:offer_resignation"):
        ann.press(command)
    ann.type("bac")
    expect(ann.page.locator("#flash")).to_have_text("Type more of it: Back / Backgammon")
    ann.type("back")
    for level, answer in [("single", "decline"), ("gammon", "accept")]:
        for command in ("ask:give_up", "ask:offer_resignation", f"offer_resignation:{level}"):
            ann.press(command)
        expect(bob.page.locator("#dock")).to_contain_text(f"offers to resign a {level}")
        bob.press(f"{answer}_resignation")
    expect(ann.page.locator("#scoresheet")).to_contain_text("resigned: gammon × cube 2 = 4")

    for command in ("ask:give_up", "ask:resign", "resign"):
        ann.press(command)
    expect(bob.page.locator("#result")).to_contain_text(f"{table.ann.name} resigned the match.")

    expect(bob.page.locator("#scoresheet")).to_contain_text("match resigned")
    withdrawn = table.bob.post(f"matches/{table.id}/rematch/")
    expect(ann.page.locator("#rematch")).to_have_text("Accept rematch")
    ann.page.reload()
    expect(ann.page.locator("#rematch")).to_have_text("Accept rematch")
    table.bob.act(withdrawn, "cancel")
    expect(ann.page.locator("#rematch")).to_have_text("Rematch")

    bob.page.get_by_role("button", name="Rematch").click()
    ann.page.get_by_role("button", name="Accept rematch").click()
    for board in (ann, bob):
        expect(board.page.locator("#match")).to_have_attribute("data-status", "playing")
    assert table.id not in ann.page.url
    table.ann.act(ann.state(), "resign")


def test_unlimited_play_has_beavers_and_stops_between_games(new_table):
    table = new_table(0, beavers=True).start(on_roll=1)
    board = table.open(table.ann)
    table.act(table.bob, "double")
    board.press("ask:beaver")
    board.press("beaver")
    expect(board.page.locator(".board .cube")).to_have_text("4")
    table.act(table.bob, "offer_resignation", level="single")
    board.press("accept_resignation")
    board.page.locator('#panels [data-command="ask:stop"]').click()
    board.press("stop")
    expect(board.page.locator("#result")).to_contain_text("You win the session 4–0")


def test_a_pause_by_agreement_keeps_the_play_in_the_making(new_table):
    table = new_table(clock=CLOCK).start(OPENING, dice=(3, 1))
    board = table.open(table.ann)
    board.tap(8)
    made = board.position()
    table.act(table.bob, "pause")
    expect(board.page.locator("#pause-request")).to_contain_text("asks to pause")
    assert board.position() == made
    board.press("pause")
    expect(board.page.locator("#status")).to_have_text("Paused")
    expect(board.page.locator(".clock.running")).to_have_count(0)
    board.press("resume")
    expect(board.page.locator("#dock")).to_contain_text("is ready to go on")
    table.act(table.bob, "resume")
    expect(board.page.locator("#status")).to_have_text("Your turn: play 3-1")
    assert board.position() == made


def test_spectators_watch_and_their_chat_waits_for_the_end(board_site, new_table):
    table = new_table().start(dice=(3, 1), on_roll=1)
    ann, fan = table.open(table.ann), table.open(board_site.person("fan"))
    expect(ann.page.locator("#spectators")).to_have_text("1 watching")
    expect(ann.page.locator(".far .presence")).to_have_text("away")

    with table.bob.socket(table.state, "?room=1") as bob:
        expect(ann.page.locator(".far .presence")).to_be_hidden()
        fan.page.get_by_role("button", name="Chat").click()
        fan.page.get_by_label("Message").fill("make the five point")
        fan.page.keyboard.press("Enter")
        expect(fan.page.locator("#chat-lines")).to_contain_text("make the five point")
        bob.send(type="chat", text="<b>good luck</b>")
        expect(ann.page.locator("#unread")).to_have_text("1")
    expect(ann.page.locator("#narration")).to_contain_text(f"{table.bob.name} has left.")
    ann.page.get_by_role("button", name="Chat").click()
    expect(ann.page.locator("#chat-lines li")).to_contain_text(["<b>good luck</b>"])
    expect(ann.page.locator("#chat-lines li")).to_have_count(1)
    report = ann.page.locator("#chat-lines .report").get_attribute("href")
    assert ann.page.request.get(report).ok and table.bob.name in report

    table.act(table.bob, "play", play="8/5 6/5")
    expect(fan.page.locator(".far .last")).to_have_text("3-1: 8/5 6/5")
    assert fan.position() == table.state["board"]
    expect(fan.page.locator("[data-command]:visible")).to_have_count(0)
    table.close()
    expect(ann.page.locator("#chat-lines")).to_contain_text("make the five point")


def test_resigning_offers_only_what_can_be_accepted_and_says_what_loses_the_match(new_table):
    table = new_table().start(dice=(3, 1), score=(0, 3))
    table.act(table.ann, "offer_resignation", level="single")
    table.act(table.bob, "decline_resignation")
    ann = table.open(table.ann)
    for command in ("ask:give_up", "ask:offer_resignation"):
        ann.press(command)
    expect(ann.page.locator(".dock-detail")).to_have_text("A gammon loses the match.")
    expect(ann.page.locator("#dock").get_by_role("button")).to_have_text(["Back", "Gammon"])
