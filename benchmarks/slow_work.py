"""How long moves and pages wait while the site does each of a club's slow jobs.

python -m benchmarks.slow_work [--scaled] [--against COMMIT] [JOB ...]

Ten matches each take an action every quarter of a second, and a visitor reads a page as often.
A JOB is any part of a job's name. With `--against`, the same jobs then run on that commit.
"""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from queue import Queue
from statistics import median
from typing import NamedTuple

import httpx

from tests.support.cluster import Cluster
from tests.support.services import Postgres, Redis
from tests.support.site import ROOT, Site

from .commits import code_at
from .load import Table, Tally
from .slow_jobs import JOBS, PATIENCE, Job, Secretary

MATCHES = 10
EVERY = 0.25
# Work that a job leaves to the workers belongs to it.
AFTERMATH_SECONDS = 3


class Wait(NamedTuple):
    kind: str
    began: float
    seconds: float


async def keep_playing(table: Table, waits: Queue[Wait]) -> None:
    while table.states[0]["status"] == "playing":
        began, tally = time.monotonic(), Tally()
        await table.play(EVERY, began + EVERY, tally)
        for seconds in [*tally.latencies, *(time.monotonic() - began for __ in tally.errors)]:
            waits.put(Wait("move", began, seconds))
        await asyncio.sleep(began + EVERY - time.monotonic())


async def keep_reading(port: int, waits: Queue[Wait]) -> None:
    async with httpx.AsyncClient(timeout=PATIENCE, trust_env=False) as client:
        while True:
            began = time.monotonic()
            (await client.get(f"http://127.0.0.1:{port}/learn/")).raise_for_status()
            waits.put(Wait("page", began, time.monotonic() - began))
            await asyncio.sleep(EVERY)


def use_the_site(tables: list[Table], ports: list[int], waits: Queue[Wait]) -> None:
    """In a process of its own, so that the secretary's large answers do not delay it."""

    async def use() -> None:
        for table in tables:
            await table.connect(ports)
        await asyncio.gather(
            keep_reading(ports[0], waits), *(keep_playing(table, waits) for table in tables)
        )

    asyncio.run(use())


def new_table(site: Site) -> Table:
    north, south = site.person(), site.person()
    match = north.challenge(south, 25, clock={"reserve": 3000, "delay": 12})
    for person in (north, south):
        person.act(match, "ready")
    return Table(match["id"], [north.token, south.token])


def measure(site: Site, jobs: dict[str, Callable[[Secretary], Job]]) -> None:
    context = get_context("spawn")
    with ExitStack() as stack:
        waits, secretary = stack.enter_context(context.Manager()).Queue(), Secretary(site)
        tables = [new_table(site) for __ in range(MATCHES)]
        ports = getattr(site, "ports", [site.port])
        players = context.Process(target=use_the_site, args=(tables, ports, waits), daemon=True)
        players.start()
        stack.callback(players.kill)
        time.sleep(4)
        print(f"{'':36}{'job s':>7}{'moves':>7}{'median ms':>11}{'slowest':>9}{'slowest page':>14}")
        for name in jobs:
            job = jobs[name](secretary)
            next(job)
            began = time.monotonic()
            next(job, None)
            took = time.monotonic() - began
            time.sleep(AFTERMATH_SECONDS)
            seen = [waits.get() for __ in range(waits.qsize())]
            moves, pages = (
                [1000 * w.seconds for w in seen if w.kind == kind and w.began >= began - EVERY]
                for kind in ("move", "page")
            )
            print(
                f"{name:36}{took:7.1f}{len(moves):7}{median(moves):11.1f}{max(moves):9.0f}"
                f"{max(pages):14.0f}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--scaled", action="store_true", help="on PostgreSQL and Redis")
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("job", nargs="*", default=[""])
    options = parser.parse_args()
    jobs = {name: JOBS[name] for name in JOBS if any(part in name for part in options.job)}
    for commit in [None, options.against] if options.against else [None]:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            site = Site(folder)
            if options.scaled:
                postgres, redis = map(stack.enter_context, (Postgres(durable=True), Redis()))
                site = Cluster(folder, postgres.url, redis.url)
            # The tests' settings would spare sign-ins their hashing.
            site.env["DJANGO_SETTINGS_MODULE"] = "bgsite.settings"
            site.cwd = stack.enter_context(code_at(commit)) if commit else ROOT
            site.skips_migrating = False
            print(commit or "This code")
            measure(stack.enter_context(site), jobs)


if __name__ == "__main__":
    main()
