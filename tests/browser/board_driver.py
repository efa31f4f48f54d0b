"""Plays on the match page as a person does: by mouse, by finger or by keyboard.

Open the page with `reduced_motion="reduce"`, which makes every animation instant.
"""

import time

from playwright.sync_api import expect

from games.engine import Position, legal_plays

PATIENCE = 60

# What a player sees that they can do: the buttons, and the rearmost checker that can move.
LOOK = """(optional) => {
  const middle = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const buttons = document.querySelectorAll("#dock button:enabled, #ready:not([hidden])");
  const [checker] = [...document.querySelectorAll(".checker.movable")]
    .sort((a, b) => b.dataset.point - a.dataset.point);
  return {
    over: ["finished", "cancelled"].includes(document.querySelector("#match")?.dataset.status),
    guarded: [...buttons].some((button) => button.ariaDisabled && !button.matches(optional)),
    buttons: Object.fromEntries([...buttons].filter((button) => button.offsetParent).map((button) =>
      [button.dataset.command ?? button.id, {at: middle(button), label: button.textContent}],
    )),
    checker: checker ? middle(checker.querySelector(".rim")) : null,
  };
}"""


def running_play(state):
    """A legal play as a player would write it. It runs and avoids hitting, to keep games short."""
    plays = legal_plays(Position.from_id(state["position_id"]), tuple(state["dice"]))
    return str(min(plays, key=lambda play: (play.result.pips[1], play.result.mine[::-1])))


class BoardPage:
    """One player's match page. `hand` is "mouse", "touch" or "keyboard".

    `doubles` is how many times they double, at the first chances; `answers` says "take" or "pass"
    to each double in turn, and they take once it runs out.
    """

    def __init__(self, page, hand="mouse", doubles=0, answers=()):
        self.page = page
        self.hand = hand
        self.doubles = doubles
        self.answers = list(answers)
        self.over = False

    def act(self):
        """Do the next thing that the page offers, and say whether there was one."""
        seen = self.page.evaluate(LOOK, "#none" if self.doubles else '[data-command="double"]')
        self.over = seen["over"]
        if seen["guarded"]:
            return False
        if seen["checker"]:
            if self.hand == "keyboard":
                self.type(running_play(self.state()))
            else:
                self.point_at(*seen["checker"])
            return True
        command = self._choose(seen["buttons"])
        if command is None:
            return False
        button = seen["buttons"][command]
        if self.hand != "keyboard":
            self.point_at(*button["at"])
        elif command == "ready":
            self.tab_to("#ready")
            self.page.keyboard.press("Enter")
        else:
            self.type("" if command in ("roll", "confirm", "continue") else button["label"][0])
        if command == "ready":
            expect(self.page.locator("#ready")).to_be_hidden(timeout=PATIENCE * 1000)
        return True

    def _choose(self, buttons):
        if "double" in buttons and self.doubles:
            self.doubles -= 1
            return "double"
        if "take" in buttons:
            passes = self.answers and self.answers.pop(0) == "pass"
            return "ask:pass" if passes else "take"
        usual = ("ready", "roll", "confirm", "continue", "pass", "accept_resignation")
        return next((command for command in usual if command in buttons), None)

    def point_at(self, x, y):
        if self.hand == "touch":
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y)

    def type(self, text):
        # The first key finds the field. The rest goes in at once, as each key costs a frame.
        self.page.keyboard.type(text[:1])
        if text[1:]:
            self.page.keyboard.insert_text(text[1:])
        self.page.keyboard.press("Enter")

    def tab_to(self, selector):
        for _ in range(60):
            if self.page.evaluate("(s) => document.activeElement.matches(s)", selector):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def state(self):
        """The match as the server has it."""
        site, match = self.page.url.split("?")[0].rstrip("/").split("/matches/")
        return self.page.request.get(f"{site}/api/v1/matches/{match}/").json()

    def spot(self, point):
        """The middle of one of the near player's points; 25 is the bar and 0 the tray."""
        box = self.page.locator(f'.board .area[data-point="{point}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, point):
        self.point_at(*self.spot(point))

    def tap_dice(self):
        box = self.page.locator(".board .dice").bounding_box()
        self.point_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def drag(self, start, end):
        self.page.mouse.move(*self.spot(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(end), steps=3)
        self.page.mouse.up()

    def press(self, command):
        self.page.locator(f'[data-command="{command}"]:visible').click()

    def position(self):
        """The checkers as drawn: 26 counts for each seat."""
        return self.page.evaluate(
            """() => {
              const position = [Array(26).fill(0), Array(26).fill(0)];
              for (const {dataset} of document.querySelectorAll(".board .checker")) {
                position[dataset.seat][dataset.point] += 1;
              }
              return position;
            }"""
        )

    def can_move(self):
        return self.page.locator(".checker.movable").count() > 0

    def expect_online(self, online=True):
        expect(self.page.locator("#match")).to_have_attribute(
            "data-online", str(online).lower(), timeout=PATIENCE * 1000
        )


def play(*boards, until=None):
    """Let these players take turns, from the waiting room on, until `until()` or the end."""
    last_act = time.monotonic()
    while not (until() if until else all(board.over for board in boards)):
        if any(board.act() for board in boards):
            last_act = time.monotonic()
            continue
        if time.monotonic() - last_act > PATIENCE:
            shown = [board.page.locator("#status").inner_text() for board in boards]
            raise AssertionError(f"Nobody has anything to do: {shown}")
        boards[0].page.wait_for_timeout(40)
