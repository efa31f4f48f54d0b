"""Matches on a running site, brought to the moment that a test is about."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

from games.engine import Cube, Game, Phase, Position, State
from games.engine.codec import decode, encode
from tests.browser.board_driver import BoardPage, running_play

OPENING = {24: 2, 13: 5, 8: 3, 6: 5}


def side(points):
    """Checkers by point, with the rest borne off."""
    return (15 - sum(points.values()), *(points.get(point, 0) for point in range(1, 26)))


class Table:
    """Two people, `ann` in seat 0 and `bob` in seat 1, and a match between them."""

    def __init__(self, site, new_page, ann, bob, length=5, **terms):
        self.site, self.new_page, self.ann, self.bob = site, new_page, ann, bob
        self.id = ann.challenge(bob, length, **{"rated": length > 0, **terms})["id"]
        self.path = f"/matches/{self.id}/"

    @property
    def state(self):
        return self.ann.get(f"matches/{self.id}/")

    def act(self, person, action, **more):
        return person.act(self.state, action, **more)

    def take_turn(self, person):
        """Roll or play over the API if it is this person's turn, and say whether it was."""
        state = person.get(f"matches/{self.id}/")
        if "play" in state["actions"]:
            return person.act(state, "play", play=running_play(state))
        return "roll" in state["actions"] and person.act(state, "roll")

    def start(self, mine=OPENING, theirs=OPENING, dice=None, on_roll=0, cube=None, **changes):
        """Start the match, and put it into a position. `mine` are the checkers of `on_roll`.

        No play could be relied on to lead there, so this writes to the site's SQLite file.
        """
        for person in (self.ann, self.bob):
            self.act(person, "ready")
        position = Position(side(mine), side(theirs))
        game = Game(1, position, on_roll, dice, cube or Cube(), turns=changes.pop("turns", 2))
        path = self.site.folder / "data" / "bgsite.sqlite3"
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            query = "SELECT stored_state FROM games_match WHERE id = ?"
            state = decode(State, json.loads(database.execute(query, [self.id]).fetchone()[0]))
            clock = replace(state.clock, running=on_roll)
            phase = Phase.PLAY if dice else Phase.ROLL
            state = replace(state, game=game, phase=phase, clock=clock, **changes)
            update = "UPDATE games_match SET stored_state = ? WHERE id = ?"
            database.execute(update, [json.dumps(encode(state)), self.id])
        return self

    def close(self):
        """End the match, so that it does not wait for its players in the next test."""
        state = self.state
        for ending in {"resign", "cancel"} & set(state["actions"]):
            self.ann.act(state, ending)

    def open(self, person, size="desktop", hand=None, **options):
        """The match's page in a browser of its own, connected."""
        page = self.new_page(self.site, person, size, **options)
        return self.open_in(page, hand or ("mouse" if size == "desktop" else "touch"))

    def open_in(self, page, hand="mouse"):
        page.goto(self.path)
        board = BoardPage(page, hand)
        board.expect_online()
        return board
