"""How long pages take on a large site, beside a site a tenth of the size or an earlier commit.

python -m benchmarks.pages [--scaled] [--players 10000] [--results 200000] [--against COMMIT]
"""

import argparse
import random
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from django.test import Client

from tests.support.services import Postgres
from tests.support.site import ROOT

from .clients import use_database_of
from .commits import code_at

BATCH = 2000
BRACKET = 256
EPOCH = datetime(2020, 1, 1, tzinfo=UTC)
ROUNDS = 31
PAGES = {
    "home": "/",
    "profile": "/players/p0/",
    "history": "/players/p0/matches/",
    "leaderboard": "/players/",
    # These are known once there is one. Before each view of the second, a result is given.
    "bracket": "",
    "bracket, changed": "",
}


def add_history(players: range, results: range) -> None:
    """New players, and results among themselves: so a reader's own history does not change."""
    from django.db import connection, transaction

    from accounts.models import Player, User
    from games.engine import Rules, new_match
    from games.engine.codec import encode
    from games.models import Match, Result, Seat
    from ratings.services import rebuild

    users = User.objects.bulk_create(User(username=f"p{number}") for number in players)
    people = Player.objects.bulk_create(
        Player(
            name=user.username,
            key=user.username,
            search_key=user.username,
            appearance=user.username,
            user=user,
        )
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
        services.add_entry(director, event, require_player(f"p{number}"))
    services.start(director, event)
    return event.get_absolute_url()


def give_a_result() -> None:
    from tournaments.models import Pairing

    pairing = Pairing.objects.filter(state="ready")[0]
    url, body = f"/api/v1/pairings/{pairing.pk}/result/", {"winner": str(pairing.first)}
    if reader().post(url, body, "application/json").status_code != 200:
        raise RuntimeError("The result was refused")


def fill(
    code: Path, database_url: str, folder: str, players: int, results: int, full: bool
) -> None:
    """Make this process a site: with a tenth of the players and results, or with them all."""
    sys.path.insert(0, str(code))
    use_database_of({"BGSITE_DATA_DIR": folder, "DATABASE_URL": database_url, "REDIS_URL": ""})
    from accounts.models import User

    random.seed(1)
    add_history(range(players // 10), range(results // 10))
    PAGES["bracket"] = PAGES["bracket, changed"] = start_a_knockout()
    if full:
        add_history(range(players // 10, players), range(results // 10, results))
    reader().force_login(User.objects.get(username="p0"))


@cache
def reader() -> Client:
    return Client()


def seconds_for(page: str) -> float:
    if page == "bracket, changed":
        give_a_result()
    started = time.perf_counter()
    if (status := reader().get(PAGES[page]).status_code) != 200:
        raise RuntimeError(f"The {page} page answered {status}")
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--scaled", action="store_true", help="on PostgreSQL")
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--results", type=int, default=200_000)
    parser.add_argument("--against", metavar="COMMIT", help="compare with it, both at full size")
    options = parser.parse_args()
    with ExitStack() as stack:
        sites = []
        earlier = stack.enter_context(code_at(options.against)) if options.against else ROOT
        for code, full in ((earlier, bool(options.against)), (ROOT, True)):
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            url = f"{stack.enter_context(Postgres()).url}/postgres" if options.scaled else ""
            sites.append(stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))))
            size = options.players, options.results, full
            sites[-1].submit(fill, code, url, folder, *size).result()
        print(f"{'median ms':18}{options.against or 'a tenth':>9}{'this':>9}{'ratio':>7}")
        for page in PAGES:
            # In turns, so that a change in the machine's speed falls on both alike.
            rounds = [
                [site.submit(seconds_for, page).result() for site in sites] for __ in range(ROUNDS)
            ]
            baseline, own = (1000 * median(times) for times in zip(*rounds, strict=True))
            print(f"{page:18}{baseline:9.1f}{own:9.1f}{own / baseline:7.2f}")


if __name__ == "__main__":
    main()
