"""Rematches in a progressive consolation, and the time that it takes to pair a Swiss round.

python -m benchmarks.draws [--events N]
"""

import argparse
import random
import statistics
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from unittest import mock

from tournaments.draws import Field, Flight, Layout, Outcome, State, graphs, swiss_pairing
from tournaments.draws.bracket_format import nodes_of
from tournaments.draws.formats.consolation import Consolation
from tournaments.draws.formats.swiss import Swiss


def play_ready(layout: Layout, outcomes: dict[str, Outcome], rng: random.Random) -> None:
    for fixture in layout.fixtures:
        if fixture.state == State.READY:
            one, two = fixture.players
            outcomes[fixture.key] = Outcome((one, two), rng.choice((one, two)))


def rematches(size: int, rng: random.Random) -> int:
    """How many consolation matches before its final repeat an earlier one."""
    spec, field = Consolation(), Field(Consolation().seeds(range(size)))
    outcomes: dict[str, Outcome] = {}
    while not (layout := spec.lay_out(field, outcomes)).finished:
        play_ready(layout, outcomes, rng)
    assert layout.fixtures[-1].flight == Flight.CONSOLATION
    met = [frozenset(fixture.seats) for fixture in layout.fixtures[:-1]]
    return len(met) - len(set(met))


def mean_rematches(size: int, events: int) -> str:
    nodes_of.cache_clear()
    rng = random.Random(size)
    counts = [rematches(size, rng) for _ in range(events)]
    return f"{statistics.mean(counts):.2f} ± {statistics.stdev(counts) / events**0.5:.2f}"


def round_eight(size: int, seed: int) -> Callable[[], object]:
    spec, field, rng = Swiss(rounds=10), Field(tuple(range(size))), random.Random(seed)
    outcomes: dict[str, Outcome] = {}
    for _ in range(7):
        pairs = spec.next_round(field, spec.lay_out(field, outcomes), str(seed))
        field = replace(field, rounds=(*field.rounds, pairs))
        play_ready(spec.lay_out(field, outcomes), outcomes, rng)
    layout = spec.lay_out(field, outcomes)
    return lambda: spec.next_round(field, layout, str(seed))


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def longest_stall(job: Callable[[], object]) -> float:
    """The most CPU time that the job takes while another thread waits for the interpreter."""
    worker = threading.Thread(target=job)
    longest, last = 0.0, time.process_time()
    worker.start()
    while True:
        time.sleep(0.001)
        now = time.process_time()
        longest, last = max(longest, now - last), now
        if not worker.is_alive():
            return longest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=500)
    events = parser.parse_args().events
    for size in (32, 128):
        crossed = mean_rematches(size, events)
        with mock.patch.object(graphs, "_CROSSINGS", (0,)):
            plain = mean_rematches(size, events // 10)
        print(f"{size} players, rematches before the final: {crossed} (in bracket order: {plain})")
    jobs = {size: [round_eight(size, seed) for seed in range(5)] for size in (256, 1024)}
    small, large = (statistics.median(map(cpu_seconds, jobs[size])) for size in jobs)
    print(f"Swiss round 8: 256 players {small:.3f} s, 1,024 {large:.3f} s ({large / small:.1f}x)")
    print(f"Longest wait of another thread: {max(map(longest_stall, jobs[1024])) * 1000:.0f} ms")
    with mock.patch.object(swiss_pairing, "_BLOCK", 1024):
        print(f"1,024 players matched in one piece: {cpu_seconds(jobs[1024][0]):.1f} s")


if __name__ == "__main__":
    main()
