"""What an action costs a thousand moves into a match, beside one that has just begun.

python -m benchmarks.long_match [--scaled]
"""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from statistics import median

from tests.support.services import Postgres

from .clients import choose, use_database_of

EARLY, LATE, MATCHES, TIMED = 10, 1000, 10, 100


def timed_actions(name: str) -> Iterator[float]:
    """Play a new match without end, giving the seconds that each action took."""
    from accounts.services import sign_up
    from games import presenting, services
    from games.api.serializers import read_action
    from games.engine import Kind, Rules

    players = [sign_up(f"{name}north"), sign_up(f"{name}south")]
    match_id, rng = services.create_match(players, Rules(0), rated=False).id, random.Random(name)
    for player in players:
        services.act(match_id, player, Kind.READY)
    while True:
        match = services.find_match(match_id, None)
        seat = match.state.to_act or 0
        action = read_action(choose(presenting.state_for(match, seat), rng))
        started = time.perf_counter()
        services.act(match_id, players[seat], **action)
        yield time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--scaled", action="store_true", help="on PostgreSQL")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        url = f"{stack.enter_context(Postgres()).url}/postgres" if options.scaled else ""
        use_database_of({"BGSITE_DATA_DIR": folder, "DATABASE_URL": url, "REDIS_URL": ""})
        long = timed_actions("long")
        next(islice(long, 2 * LATE, None))
        pairs: list[tuple[float, float]] = []
        for number in range(MATCHES):
            new = islice(timed_actions(f"new{number}"), 2 * EARLY, 2 * EARLY + TIMED)
            # In turns, so that a change in the machine's speed falls on both alike.
            pairs += zip(new, long, strict=False)
    early, late = (1000 * median(times) for times in zip(*pairs, strict=True))
    print(f"Median from move {EARLY}: {early:.2f} ms. From move {LATE}: {late:.2f} ms.")
    print(f"Ratio: {late / early:.2f}")


if __name__ == "__main__":
    main()
