"""CPU for an action early in a match, beside one after move 1,000.

python -m benchmarks.long_match
"""

import random
import tempfile
import time
from statistics import mean

from .clients import choose, use_database_of

MATCHES = 6
STRETCH = 200


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        use_database_of({"BGSITE_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""})
        early, late = zip(*map(costs, range(MATCHES)), strict=True)
    print(
        f"From move 10: {1000 * mean(early):.2f} ms. From move 1,000: {1000 * mean(late):.2f} ms."
    )


def costs(seed: int) -> tuple[float, float]:
    """A move is a roll and a play, so two actions. Each stretch is about one whole game."""
    from django.db import transaction

    from accounts.services import sign_up
    from games import presenting, services
    from games.api.serializers import read_action
    from games.engine import Rules
    from tests.support.playing import start_match

    match = start_match(sign_up(f"north{seed}"), sign_up(f"south{seed}"), Rules(0))
    rng = random.Random(seed)
    spent: list[float] = []
    # One transaction leaves the disk's wait out, which is the same for every action.
    with transaction.atomic():
        while len(spent) < 2000 + STRETCH:
            match = services.find_match(match.id, None)
            seat = match.state.to_act or 0
            action = read_action(choose(presenting.state_for(match, seat), rng))
            started = time.process_time()
            services.act(match.id, match.players[seat], **action)
            spent.append(time.process_time() - started)
    return mean(spent[20 : 20 + STRETCH]), mean(spent[2000:])


if __name__ == "__main__":
    main()
