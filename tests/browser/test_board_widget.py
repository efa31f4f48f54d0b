"""The widget and the page's arithmetic by themselves, checked against Python's."""

import json
import random

import pytest

from games.engine import Position, legal_plays, play_graph
from games.engine.dice import CommittedDice
from tests.browser.board_driver import BoardPage
from tests.browser.tables import OPENING, side

BARE_PAGE = """<!doctype html><link rel="stylesheet" href="/static/css/board.css">
<div id="host" style="width: 800px"></div>
<script type="module">
  import { Board } from "/static/js/board/board.js";
  window.board = new Board(document.getElementById("host"));
</script>"""


@pytest.fixture
def page(board_site, new_page):
    page = new_page(board_site)
    page.route("**/bare/", lambda route: route.fulfill(content_type="text/html", body=BARE_PAGE))
    page.goto("/bare/")
    return page


def random_turns(count):
    rng, position = random.Random(3), Position.initial()
    while count:
        dice = rng.randint(1, 6), rng.randint(1, 6)
        if plays := legal_plays(position, dice):
            count -= 1
            yield position, dice, plays
            position = rng.choice(plays).result
        position = Position.initial() if position.is_won else position.flipped()


def test_every_legal_play_can_be_typed_and_only_lone_plays_are_forced(page):
    turns = list(random_turns(250))
    cases = [
        [[position.mine, position.theirs], dice, play_graph(position, dice), list(map(str, plays))]
        for position, dice, plays in turns
    ]
    answers = page.evaluate(
        """async (cases) => {
          const { Turn } = await import("/static/js/board/turn.js");
          const { readPlay } = await import("/static/js/board/notation.js");
          return JSON.stringify(JSON.parse(cases).map(([position, dice, nodes, texts]) => ({
            forced: new Turn(position, 0, dice, { nodes }).forced() !== null,
            results: texts.slice(0, 25).map((text) => {
              const turn = new Turn(position, 0, dice, { nodes });
              turn.advance(turn.find(readPlay(text)) ?? []);
              return turn.complete && turn.position;
            }),
          })));
        }""",
        json.dumps(cases),
    )
    for (position, dice, plays), answer in zip(turns, json.loads(answers), strict=True):
        results = [[list(play.result.mine), list(play.result.theirs)] for play in plays[:25]]
        assert answer == {"forced": len(plays) == 1, "results": results}, (position.id, dice)


def test_a_tap_on_an_empty_point_makes_it_or_does_nothing(page):
    for points, dice, point, expected in [
        (OPENING, (4, 4), 5, "13/9 13/9 9/5 9/5"),
        (OPENING, (3, 3), 5, "8/5 8/5"),
        (OPENING, (6, 1), 7, "13/7 8/7"),
        (OPENING, (6, 5), 7, None),
        ({7: 1, 6: 1, 13: 13}, (1, 1), 5, "7/6 6/5 6/5"),
        ({6: 2, 3: 2}, (6, 3), 0, "6/off 3/off"),
    ]:
        position = Position(side(points), side({6: 15}))
        text = page.evaluate(
            """([position, dice, nodes, point]) => {
              board.show({ position });
              board.startTurn(0, dice, { nodes });
              board.type(String(point));
              return board.turn.text;
            }""",
            [[position.mine, position.theirs], dice, play_graph(position, dice), point],
        )
        assert sorted(text.split()) == sorted((expected or "").split()), (dice, point)


def test_a_position_is_set_up_by_clicking_and_dragging(page):
    board = BoardPage(page)
    page.evaluate(
        "(empty) => { board.show({ position: [empty, empty] }); board.startSetup(0); }", side({})
    )
    board.tap(6)
    assert board.position()[0] == list(side({6: 3}))
    board.tap(6)
    assert board.position()[0] == list(side({6: 2}))
    board.drag(6, 25)
    page.mouse.click(*board.spot(6), button="right")
    assert board.position() == [list(side({25: 1})), list(side({19: 3}))]
    assert page.evaluate("board.position") == board.position()


def test_the_page_calculates_the_dice_that_python_dealt(page):
    dice = CommittedDice(random.Random(1).randbytes(32), ("ann", "bob"))
    rolls = [list(dice.roll(number)) for number in range(140)]
    record = {"server_seed": dice.server_seed.hex(), "commitment": dice.commitment}
    record |= {"player_seeds": ["ann", "bob"], "rolls": rolls}

    def fault(**changes):
        check = "async (r) => (await import('/static/js/play/dice-check.js')).faultIn(r, null)"
        return page.evaluate(check, record | changes)

    assert fault() == ""
    assert "Roll 141 does not follow" in fault(rolls=[*rolls, [0, 0]])
    assert "not the one that it sealed" in fault(server_seed="00" * 32)
    assert "not the one that it sealed" in fault(server_seed="not hexadecimal")
