"""A match with the cube from the waiting room to the result, by each way of playing."""

import json
from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import expect

from tests.browser.board_driver import BoardPage, play, running_play

# What a browser withholds from a page that it was sent over plain HTTP.
PLAIN_HTTP = """
    delete Crypto.prototype.subtle;
    delete Crypto.prototype.randomUUID;
    delete Navigator.prototype.clipboard;
"""


class Opponent:
    """Plays over the socket. Doubles at the first chance unless `doubled`, and always takes."""

    over = True

    def __init__(self, table):
        self.socket = table.bob.socket(table.state)
        self.state = self.socket.next("state")
        self.doubled = False

    def act(self):
        with suppress(TimeoutError):
            while True:
                self.state = self.socket.next("state", seconds=0)
        actions, more = self.state["actions"], {}
        if "double" in actions and not self.doubled:
            action, self.doubled = "double", True
        elif "play" in actions:
            action, more = "play", {"play": running_play(self.state)}
        else:
            action = next((each for each in ("ready", "take", "roll") if each in actions), None)
        if action:
            decision = self.state["decision"]
            self.socket.send(action=action, decision=decision, **more)
            while self.state["decision"] == decision and action in self.state["actions"]:
                self.state = self.socket.next("state")
        return bool(action)


@pytest.fixture
def opponent_at():
    with ExitStack() as sockets:

        def make(table):
            opponent = Opponent(table)
            sockets.enter_context(opponent.socket)
            return opponent

        yield make


@pytest.mark.parametrize(
    ("hand", "size", "browser_name"),
    [
        ("mouse", "phone", "firefox"),
        ("touch", "phone", "chromium"),
        ("keyboard", "desktop", "chromium"),
    ],
)
def test_a_match_with_the_cube_is_played_to_its_end(
    board_site, new_table, new_page, opponent_at, hand, size
):
    table = new_table(4, clock={"reserve": 1200, "delay": 12})
    page = new_page(board_site, table.ann, size)
    page.add_init_script(PLAIN_HTTP)
    page.goto(table.path)
    me, opponent = BoardPage(page, hand, answers=["pass"]), opponent_at(table)

    play(me, opponent, until=lambda: opponent.doubled)
    play(me, opponent, until=lambda: page.locator("#game").inner_text() == "Game 2")
    assert table.state["score"] == [0, 1]
    # Double, take, redouble, take: with the cube on 4 this game decides the match.
    me.doubles = 1
    play(me, opponent, until=lambda: opponent.state["cube"]["value"] == 2)
    opponent.doubled = False
    play(me, opponent)

    final = table.state
    first, second = table.ann.get(f"matches/{table.id}/games/")["results"]
    assert (first["how"], second["how"], second["cube"]) == ("pass", "played", 4)
    assert me.position() == final["board"]
    won = final["winner"] == table.ann.name
    headline = "You win the match" if won else f"{table.bob.name} wins the match"
    expect(page.locator("#result h2")).to_have_text(headline)
    expect(page.locator("#result")).to_contain_text(f"× cube 4 = {second['value']}")
    expect(page.locator("#rating-changes li").first).to_contain_text("+" if won else "−")
    expect(page.locator("#scoresheet tbody tr")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    page.locator("#check-dice").press("Enter")
    expect(page.locator("#dice-verdict")).to_contain_text("nobody picked or changed the dice")


def test_a_tampered_dice_record_is_caught(board_site, new_table, opponent_at, tmp_path):
    table, other = new_table(1), new_table(1)
    for person in (other.ann, other.bob):
        other.act(person, "ready")
    other.close()
    me, opponent = table.open(table.ann), opponent_at(table)
    play(me, opponent, until=lambda: opponent.state["decision"] > 8)
    table.act(table.bob, "resign")
    page, verdict = me.page, me.page.locator("#dice-verdict")

    page.click("#check-dice")
    expect(verdict).to_contain_text("The dice check out.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the dice record").click()
    download.value.save_as(tmp_path / "dice.json")
    assert board_site.command("verify_dice", tmp_path / "dice.json").returncode == 0

    true = json.loads((tmp_path / "dice.json").read_text())
    mine, theirs = true["player_seeds"]
    assert len(mine) == 32
    changed = [*true["rolls"][:2], [true["rolls"][2][0] % 6 + 1, true["rolls"][2][1]]]
    forgeries = {
        "Roll 3 does not follow": true | {"rolls": changed + true["rolls"][3:]},
        # Another match's record is sound in itself, and only the remembered commitment exposes it.
        "not the one that it sealed": other.ann.get(f"matches/{other.id}/dice/"),
        "the seed that this browser sent": true | {"player_seeds": ["chosen", theirs]},
        "not the ones that this browser saw": true | {"rolls": true["rolls"][:1]},
    }
    for complaint, record in forgeries.items():
        page.route("**/dice/", lambda route, _, record=record: route.fulfill(json=record), times=1)
        page.click("#check-dice")
        expect(verdict).to_contain_text(complaint)
        expect(verdict).to_contain_text("The dice do not check out.")
