"""A tournament run through the API, as its director."""

from datetime import timedelta

from django.utils import timezone

from games import services as games
from games.engine import Kind
from games.models import Heartbeat
from ratings import services as ratings
from ratings.models import Rating
from tournaments.draws import all_formats
from tournaments.fields import entries_named
from tournaments.models import Leg, Pairing, Tournament
from tournaments.services import upkeep

# Those that end by their results alone.
ENDING_FORMATS = [each.key for each in all_formats() if not each.is_timed]


def call(api, path, expect=None, method="post", **body):
    response = getattr(api, method)(f"/api/v1/{path}", body or None)
    assert response.status_code in ((expect,) if expect else (200, 201, 204)), response.content
    return response.json() if response.content else None


def ratings_table(club=None):
    ratings.pull_results()
    rated = Rating.objects.filter(club=club, experience__gt=0)
    return {rating.player.name: round(rating.value, 6) for rating in rated}


def in_days(days):
    return (timezone.now() + timedelta(days=days)).isoformat()


def let_time_pass(minutes, monkeypatch):
    later = timezone.now() + timedelta(minutes=minutes, seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": later})
    games.sweep()
    upkeep.run_schedule()
    upkeep.pull_results()


class Desk:
    def __init__(self, api, club, format_, settings):
        self.api = api
        usual = {"name": "Club night", "match_length": 5, "seeding": "manual"}
        self.id = call(api, "tournaments/", club=club.slug, format=format_, **usual | settings)[
            "id"
        ]

    @property
    def model(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def state(self):
        return call(self.api, f"tournaments/{self.id}/", method="get")

    @property
    def live(self):
        pairings = self.state["pairings"]
        return [tuple(p["players"]) for p in pairings if p["status"] in ("ready", "playing")]

    @property
    def places(self):
        return {row["player"]: row["place"] for row in self.state["standings"]}

    @property
    def log(self):
        lines = call(self.api, f"tournaments/{self.id}/log/", method="get")["results"]
        return [(line["text"], line["reason"]) for line in lines]

    def do(self, action, expect=None, api=None, **body):
        return call(api or self.api, f"tournaments/{self.id}/{action}/", expect, **body)

    def add(self, who, expect=None):
        body = {"guest": who} if isinstance(who, str) else {"player": who.name}
        return self.do("entries", expect, **body)

    def pairing_id(self, names):
        """Of the latest pairing that these are in."""
        pairings = Pairing.objects.filter(tournament=self.id).with_players()
        rows = [(pairing.pk, *map(str, pairing.sides)) for pairing in pairings]
        return max(pk for pk, *seated in rows if set(map(str, names)) <= set(seated))

    def pairing(self, *names):
        return call(self.api, f"pairings/{self.pairing_id(names)}/", method="get")

    def rule(self, names, action, expect=None, api=None, **body):
        path = f"pairings/{self.pairing_id(names)}/{action}/"
        return call(api or self.api, path, expect, **{"reason": "Because"} | body)

    def entry(self, name, action, expect=None, api=None, **body):
        entry = entries_named(self.model, [str(name)])[0]
        path = f"entries/{entry.pk}/{action}/"
        return call(api or self.api, path, expect, **{"reason": "Because"} | body)

    def beat(self, winner, loser, **body):
        return self.rule((winner, loser), "result", winner=str(winner), **body)

    def finish(self, choose=min):
        while (state := self.state)["status"] == "running":
            live = [p for p in state["pairings"] if p["status"] in ("ready", "playing")]
            assert live, "the event is stuck"
            for pairing in live:
                body = {"winner": choose(pairing["players"]), "version": pairing["version"]}
                call(self.api, f"pairings/{pairing['id']}/result/", **body)
        return self

    def match(self, *names):
        return Leg.objects.filter(pairing=self.pairing_id(names)).last().match

    def begin(self, *players):
        match = self.match(*players)
        for player in players:
            games.act(match.id, player, Kind.READY)
        return match

    def play(self, winner, loser):
        """An online match that the loser resigns, taken in as the worker would."""
        games.act(self.begin(winner, loser).id, loser, Kind.RESIGN)
        upkeep.pull_results()
