"""Every format through random results, reports, rulings and departures, checked at each step."""

import os
import random

import pytest

from games import audit as match_audit
from ratings import audit as rating_audit
from ratings import services as ratings
from tests.tournaments import outputs
from tournaments import audit
from tournaments.services import state as stored_state

EVENTS = [
    ("knockout", {"third_place": True, "round_rules": [{"round": -1, "best_of": 3}]}),
    ("consolation", {"last_chance": True}),
    ("double_elimination", {}),
    ("swiss", {"tie_breaks": ["head_to_head", "difference"], "rounds": 4}),
    ("lives", {}),
    ("round_robin", {}),
    ("groups", {"group_size": 3, "wait_for_play_offs": True}),
]
SEEDS = range(int(os.environ.get("BGSITE_TEST_EVENTS", 1)))
STEPS = 22
UNDECIDED = ("pending", "ready", "playing")


class Room:
    """A director and players who do whatever occurs to them, and what they have said."""

    def __init__(self, desk, apis, rng):
        self.desk, self.apis, self.rng = desk, apis, rng
        self.state = desk.state
        self.scores = {}
        """The score that must be shown for each match whose result was given with one."""

    def post(self, path, api=None, **body):
        body |= {"reason": "Why not", "confirm": True}
        response = (api or self.desk.api).post(f"/api/v1/{path}/", body, format="json")
        assert response.status_code in (200, 400, 403, 409), response.content
        return response.json() if response.status_code == 200 else None

    def pick(self, *statuses):
        found = [p for p in self.state["pairings"] if all(p["players"]) and p["status"] in statuses]
        return self.rng.choice(found) if found else None

    def claim(self, pairing):
        score = self.rng.choice([None, *([5, points] for points in range(5))])
        number = len(pairing["matches"]) + 1
        return {"winner": self.rng.choice(pairing["players"]), "score": score, "number": number}

    def note(self, answer, claim):
        assert answer, "a result that was in order was refused"
        if claim["score"]:
            self.scores[answer["match"]] = (claim["winner"], claim["score"])

    def tap(self):
        if pairing := self.pick("ready"):
            claim = self.claim(pairing)
            if pairing["report"]:
                claim["score"] = claim["score"] or [5, 0]
            self.note(self.post(f"pairings/{pairing['id']}/result", **claim), claim)

    def report(self):
        pairing = self.pick("ready")
        players = [name for name in pairing["players"] if name in self.apis] if pairing else []
        if not players or pairing["report"]:
            return
        self.rng.shuffle(players)
        path, claim = f"pairings/{pairing['id']}", self.claim(pairing)
        assert self.post(f"{path}/result", self.apis[players[0]], **claim)["report"]
        opponent = self.apis[players[1]] if players[1:] else None
        if opponent and self.rng.random() < 0.4:
            assert self.post(f"{path}/dispute", opponent)["report"]["disputed"]
        if self.rng.random() < 0.8:
            agreeing = self.rng.choice([opponent, None])
            self.note(self.post(f"{path}/result", agreeing, **claim | {"score": None}), claim)

    def correct(self):
        if pairing := self.pick("finished", "void"):
            claim = self.claim(pairing)
            del claim["number"]
            answer = self.post(f"pairings/{pairing['id']}/correct", **claim)
            if self.scores.get(answer["match"], [None])[0] != claim["winner"]:
                self.scores.pop(answer["match"], None)
            self.note(answer, claim)
            for name in self.rng.choice([[], set(pairing["players"]) & set(self.apis)]):
                self.post(f"pairings/{pairing['id']}/result", self.apis[name], **claim)

    def rule(self):
        if pairing := self.pick("ready", "finished"):
            action = self.rng.choice(["void", "forfeit", "forfeit", "advance", "swap", "put-off"])
            player = self.rng.choice([*pairing["players"], ""])
            other = self.rng.choice(self.state["entries"])["player"]
            replay = self.rng.random() < 0.5
            self.post(
                f"pairings/{pairing['id']}/{action}", player=player, other=other, replay=replay
            )

    def come_or_go(self):
        entry = self.rng.choice(self.state["entries"])
        gone = entry["status"] != "entered"
        action = self.rng.choice(
            ["reinstate" if gone else "withdraw", "disqualify"] * 3 + ["substitute"]
        )
        guest = f"Guest {self.rng.randrange(10**6)}"
        if self.rng.random() < 0.15:
            self.post(f"tournaments/{self.desk.id}/latecomers", guest=guest)
        elif self.post(f"entries/{entry['id']}/{action}", guest=guest) and action == "substitute":
            self.scores = {
                match: (guest if winner == entry["player"] else winner, score)
                for match, (winner, score) in self.scores.items()
            }

    def play_off(self):
        for rows in self.state["groups"] or [self.state["standings"]]:
            places = [row["place"] for row in rows]
            tied = [r for r in rows if places.count(r["place"]) > 1 and r["status"] == "entered"]
            if tied:
                winner = self.rng.choice(tied)["player"]
                self.post(f"tournaments/{self.desk.id}/play-off", players=[winner])

    def step(self):
        deeds = [self.tap, self.report, self.correct, self.rule, self.come_or_go, self.play_off]
        self.rng.choices(deeds, [6, 6, 2, 3, 3, 1])[0]()
        self.check()

    def finish(self):
        for _ in range(200):
            if self.state["status"] == "finished":
                return self.check()
            self.tap() if self.pick("ready") else self.play_off()
            self.state = self.desk.state
        raise AssertionError("the event never ended")

    def check(self):
        self.state = state = self.desk.state
        standings = [(row["place"], row["player"]) for row in state["standings"]]
        page, wall = outputs.page(self.desk), outputs.page(self.desk, "wall/")
        in_csv = outputs.sheet(self.desk, "standings")
        assert outputs.last_table(outputs.page(self.desk, "standings/")) == standings
        assert [(int(r["Place"] or 0) or None, r["Name"]) for r in in_csv] == standings
        assert [r["Status"].lower() or "entered" for r in in_csv] == [
            row["status"] for row in state["standings"]
        ]
        if state["format"] in ("swiss", "lives", "round_robin"):
            assert outputs.last_table(wall) == standings
        assert all(place is None or 1 <= place <= len(standings) for place, _ in standings)
        if state["status"] == "finished":
            stored = {(entry.place, str(entry)) for entry in self.desk.model.entries.all()}
            assert stored == set(standings)

        honours = outputs.honours(page)
        assert outputs.honours(wall).items() <= honours.items()
        for place, title in ((2, "Runner-up"), (3, "Third place")):
            assert all((place, name) in standings for name in honours.get(title, ()))
        champions = honours.get("Champion") or honours.get("Joint champions") or []
        played = [p for p in state["pairings"] if p["status"] == "finished" and not p["walkover"]]
        if champions or state["status"] == "finished":
            assert champions == [name for place, name in standings if place == 1 and played]

        barred = {e["player"] for e in state["entries"] if e["status"] == "disqualified"}
        gone = {e["player"] for e in state["entries"] if e["status"] != "entered"}
        seated = {n for p in state["pairings"] if p["status"] in UNDECIDED for n in p["players"]}
        assert not gone & seated
        assert not barred & {name for holders in honours.values() for name in holders}

        for pairing in played:
            if pairing["best_of"] == 1 and pairing["match"] in self.scores:
                winner, score = self.scores[pairing["match"]]
                assert pairing["score"] == (
                    score if pairing["players"][0] == winner else score[::-1]
                )
        in_results = [
            [int(row["Winner's score"]), int(row["Loser's score"])]
            for row in outputs.sheet(self.desk, "results")
            if row["Winner's score"]
        ]
        for match in (match for pairing in state["pairings"] for match in pairing["matches"]):
            if match in self.scores:
                in_results.remove(self.scores[match][1])

        assert not [*audit.disagreements(), *rating_audit.disagreements()]
        ratings.pull_results()


@pytest.mark.embedded_only
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("format_", "settings"), EVENTS, ids=[each[0] for each in EVENTS])
def test_whatever_happens_all_outputs_agree_and_are_fair(
    event, person, api_of, format_, settings, seed, posts_checked, monkeypatch
):
    # A round robin is ruled on as a large one is, which ends in the same whole layout.
    monkeypatch.setattr(stored_state, "_MOST_READ_WHOLE", 0)
    rng = random.Random(f"{format_} {seed}")
    size = rng.choice([5, 6, 7] if format_ != "groups" else [6, 7, 9])
    people = [person(f"p{number}") for number in range(size - 1)]
    desk = event(format_, [*people, "Guest"], **settings)
    room = Room(desk, {player.name: api_of(player) for player in people}, rng)
    for _ in range(STEPS):
        room.step()
    room.finish()
    assert not [*match_audit.disagreements(), *rating_audit.disagreements()]
