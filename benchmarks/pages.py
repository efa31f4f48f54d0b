"""How long pages take on a large site, beside the same pages on a site a tenth of the size.

python -m benchmarks.pages [--scaled] [--players 10000] [--results 200000]
"""

import argparse
import random
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from statistics import median

from tests.support.services import Postgres

from .clients import use_database_of

BATCH = 2000
BRACKET = 256
EPOCH = datetime(2020, 1, 1, tzinfo=UTC)


def add_history(players: range, results: range) -> None:
    """New players, and results among themselves: so a reader's own history does not change."""
    from django.db import connection, transaction

    from accounts.models import Player, User
    from games.engine import Rules, new_match
    from games.engine.codec import encode
    from games.models import Match, Result, Seat
    from ratings.models import Receipt
    from ratings.services import rebuild

    users = User.objects.bulk_create(User(username=f"p{number}") for number in players)
    people = Player.objects.bulk_create(
        Player(name=user.username, key=user.username, appearance=user.username, user=user)
        for user in users
    )
    stored = {"rules": encode(Rules(5)), "stored_state": encode(new_match(Rules(5)))}
    for first in results[::BATCH]:
        rows = [
            (f"{number:08}", EPOCH + timedelta(minutes=number), random.sample(people, 2))
            for number in range(first, min(first + BATCH, results.stop))
        ]
        with transaction.atomic():
            made = Result.objects.bulk_create(
                Result(
                    match_id=pk,
                    revision=1,
                    winner=pair[0],
                    loser=pair[1],
                    score=[5, 2],
                    length=5,
                    ending="played",
                    rated=True,
                    attested=True,
                    played_at=at,
                )
                for pk, at, pair in rows
            )
            Match.objects.bulk_create(
                Match(
                    id=each.match_id, length=5, rated=True, status="finished", result=each, **stored
                )
                for each in made
            )
            Seat.objects.bulk_create(
                Seat(match_id=pk, index=index, player=pair[index], played_at=at)
                for pk, at, pair in rows
                for index in (0, 1)
            )
            Receipt.objects.bulk_create(Receipt(result=each) for each in made)
    rebuild()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # As its autovacuum soon would.


def start_a_knockout() -> str:
    from accounts.services import require_player
    from clubs.services import create_club
    from tournaments import services

    director = require_player("p0")
    event = services.create_tournament(
        director, create_club(director, "Club"), name="Open", mode="over_the_board"
    )
    for number in range(BRACKET):
        services.add_entry(director, event, player=f"p{number}")
    services.start(director, event)
    return event.get_absolute_url()


def time_pages(paths: dict[str, str], times: int = 21) -> dict[str, float]:
    from django.test import Client

    from accounts.models import User

    client = Client()
    client.force_login(User.objects.get(username="p0"))

    def once(path: str) -> float:
        started = time.perf_counter()
        if (status := client.get(path).status_code) != 200:
            raise RuntimeError(f"{path} answered {status}")
        return time.perf_counter() - started

    rounds = [{name: once(path) for name, path in paths.items()} for __ in range(times)]
    return {name: median(each[name] for each in rounds) for name in paths}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--scaled", action="store_true", help="on PostgreSQL")
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--results", type=int, default=200_000)
    options = parser.parse_args()
    random.seed(1)
    with ExitStack() as stack:
        env = {
            "BGSITE_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        if options.scaled:
            env["DATABASE_URL"] = f"{stack.enter_context(Postgres()).url}/postgres"
        use_database_of(env)
        players, results = options.players // 10, options.results // 10
        add_history(range(players), range(results))
        paths = {
            "home": "/",
            "profile": "/players/p0/",
            "history": "/players/p0/matches/",
            "leaderboard": "/players/",
            "bracket": start_a_knockout(),
        }
        small = time_pages(paths)
        add_history(range(players, options.players), range(results, options.results))
        large = time_pages(paths)
    print(f"{'median ms':12}{'a tenth':>9}{'full':>9}{'ratio':>7}")
    for name in paths:
        before, after = small[name] * 1000, large[name] * 1000
        print(f"{name:12}{before:9.1f}{after:9.1f}{after / before:7.2f}")


if __name__ == "__main__":
    main()
