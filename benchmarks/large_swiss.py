"""How long a large online Swiss keeps SQLite's one writer, and so a move elsewhere, waiting.

    python -m benchmarks.large_swiss [--players N]

Rounds 1 to 6 are decided by ruling, with no matches. Round 7's results and the pairing and
opening of round 8 are real. Times are CPU time in a data folder of its own.
"""

import argparse
import os
import random
import tempfile
import time
from collections.abc import Callable
from typing import Any
from unittest import mock

import django


def measure(label: str, job: Callable[[], object]) -> None:
    from django.db import connection

    spans, began = [0.0], [0.0]
    begin, commit = connection._start_transaction_under_autocommit, connection._commit  # type: ignore[attr-defined]

    def timed_begin() -> None:
        began[0] = time.process_time()
        begin()

    def timed_commit() -> Any:
        commit()
        spans.append(time.process_time() - began[0])

    start = time.process_time()
    with (
        mock.patch.object(connection, "_start_transaction_under_autocommit", timed_begin),
        mock.patch.object(connection, "_commit", timed_commit),
    ):
        job()
    total = time.process_time() - start
    print(f"{label}: {total:.2f} s, longest transaction {max(spans) * 1000:.0f} ms", flush=True)


def run(size: int) -> None:
    from django.db import transaction

    from accounts import services as accounts
    from clubs import services as clubs
    from common.database import bring_up_to_date
    from games import services as games
    from games.models import Match
    from tournaments import services
    from tournaments.services import entries, progress, upkeep

    bring_up_to_date()
    rng = random.Random(0)
    with transaction.atomic():
        players = [accounts.sign_up(f"p{number}") for number in range(size)]
        director = players[0]
        club = clubs.create_club(director, "Open")
        event = services.create_tournament(director, club, name="Open", format="swiss", rounds=10)
        for player in players:
            entries.admit(event, player)
    with mock.patch.object(progress, "open_some", return_value=False):
        services.start(director, event)
        for _ in range(6):
            for side in (0, 1):
                ready = list(event.pairings.filter(ruling="").values_list("pk", flat=True))
                chosen = ready if side else rng.sample(ready, len(ready) // 2)
                event.pairings.filter(pk__in=chosen).update(ruling="advance", ruled_for=side)
            services.advance(event)
    upkeep.pull_results()
    first, last, *others = Match.objects.with_players()

    def finish(*matches: Match) -> None:
        for match in matches:
            games.record_result(match, rng.choice(match.players))

    finish(first)
    measure("One result of round 7", upkeep.pull_results)
    finish(*others)
    upkeep.pull_results()
    finish(last)
    measure("Its last result, then pairing and opening round 8", upkeep.pull_results)
    assert event.pairings.filter(round=8, legs__isnull=False).count() == size // 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1024)
    size = parser.parse_args().players
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(BGSITE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="bgsite.settings")
        for name in ("DATABASE_URL", "REDIS_URL", "BGSITE_URL"):
            os.environ.pop(name, None)
        django.setup()
        run(size)


if __name__ == "__main__":
    main()
