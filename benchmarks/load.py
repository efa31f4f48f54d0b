"""Many live matches at once: CPU for an action beside bare SQL, latency, and memory for a socket.

    python -m benchmarks.load [--scaled] [--matches 500] [--every 5 2.5 1] [--seconds 60]
                              [--runs 5] [--busy]

Each match has two players and a spectator on sockets of their own. The site, its database and this
script all run on this machine. The data is put in the folder for temporary files, so `TMPDIR` must
be on a disk: in memory, a commit costs next to nothing.
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

import psutil
import psycopg
import uvloop
from websockets.asyncio.client import ClientConnection

from tests.support.cluster import Cluster
from tests.support.services import Postgres, Redis
from tests.support.site import Site

from .clients import Json, choose, match_socket, use_database_of

BOT_MATCHES = 10


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


@dataclass
class Table:
    """A match, and its sockets: one for each person in it, then the spectator's."""

    match_id: str
    tokens: list[str]
    sockets: list[ClientConnection] = field(default_factory=list)
    states: list[Json] = field(default_factory=list)

    async def connect(self, ports: list[int]) -> None:
        for token in [*self.tokens, None]:
            self.sockets.append(await match_socket(random.choice(ports), self.match_id, token))
            self.states.append(json.loads(await self.sockets[-1].recv()))

    async def play(self, every: float, until: float, tally: Tally) -> None:
        rng = random.Random(self.match_id)
        due = time.monotonic() + rng.uniform(0, every)
        while due < until and self.states[0]["status"] == "playing":
            await asyncio.sleep(due - time.monotonic())
            due = max(due + every, time.monotonic())
            seat = self.states[0]["players"].index(self.states[0]["to_act"])
            sequence, sent = self.states[0]["sequence"], time.monotonic()
            await self.sockets[seat].send(json.dumps(choose(self.states[seat], rng)))
            try:
                async with asyncio.timeout(30):
                    for index in (1 - seat, seat, 2):
                        await self.catch_up(index, self.states[index]["decision"])
                        if index == 1 - seat:
                            tally.latencies.append(time.monotonic() - sent)
            except (TimeoutError, ValueError) as error:
                tally.errors.append(f"{self.match_id} after {sequence}: {error!r}")
                return

    async def catch_up(self, index: int, decision: int) -> None:
        while self.states[index]["decision"] == decision:
            message = json.loads(await self.sockets[index].recv())
            if message["type"] != "state":
                raise ValueError(message)
            self.states[index] = message

    async def keep_a_bot_thinking(self) -> None:
        rng = random.Random(self.match_id)
        while True:
            if action := choose(self.states[0], rng):
                await self.sockets[0].send(json.dumps(action))
            await self.catch_up(0, self.states[0]["decision"])


def seat_players(count: int, bot: str | None = None) -> list[Table]:
    from django.db import transaction

    from accounts import services as accounts
    from games import services
    from games.engine import Kind, Rules, TimeControl

    tables = []
    with transaction.atomic():
        for number in range(count):
            names = [f"{side}{number}" for side in (["against"] if bot else ["north", "south"])]
            people = [accounts.sign_up(name) for name in names]
            players = [*people, accounts.require_player(bot)] if bot else people
            match = services.create_match(
                players, Rules(25, clock=TimeControl(3000, 12)), rated=True
            )
            for person in people:
                services.act(match.id, person, Kind.READY)
            tables.append(Table(match.id, [accounts.create_token(person) for person in people]))
    return tables


def queue_analyses(count: int) -> None:
    """Finish matches between people, each of which the site then analyses."""
    from accounts import services as accounts
    from tests.support.playing import play_out, start_match

    players = accounts.sign_up("studied1"), accounts.sign_up("studied2")
    for seed in range(count):
        play_out(start_match(*players), seed)


def cpu_of(processes: Iterable[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def family(pid: int) -> list[psutil.Process]:
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def bare_sql(folder: Path, postgres: Postgres | None, actions: int = 2000) -> float:
    """CPU seconds, the server's included, to lock a row, append to a log and store a state."""
    database: Any
    if postgres:
        database = psycopg.connect(f"{postgres.url}/postgres", autocommit=True)
        begin, lock, slot = "BEGIN", " FOR UPDATE", "%s"
    else:
        database = sqlite3.connect(folder / "bare.sqlite3", isolation_level=None)
        database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")
        begin, lock, slot = "BEGIN IMMEDIATE", "", "?"
    rows = [f"({game}, 0, 0, '')" for game in range(500)]
    for table in ("game", "log"):
        database.execute(f"DROP TABLE IF EXISTS {table}")
    database.execute("CREATE TABLE game (id int PRIMARY KEY, step int, deadline float, state text)")
    database.execute("CREATE INDEX due ON game (deadline)")
    database.execute("CREATE TABLE log (game int, step int, action text, UNIQUE (game, step))")
    database.execute(f"INSERT INTO game VALUES {', '.join(rows)}")
    # Only this connection's own server process counts, as the site's are running beside it.
    servers = [psutil.Process(database.info.backend_pid)] if postgres else []
    started = time.thread_time() + cpu_of(servers)
    for number in range(actions):
        game, state = number % 500, f"{number:0600}"
        database.execute(begin)
        step = (
            database.execute(
                f"SELECT step, state FROM game WHERE id = {slot}{lock}", [game]
            ).fetchone()[0]
            + 1
        )
        database.execute(
            f"INSERT INTO log VALUES ({slot}, {slot}, {slot})", [game, step, state[:150]]
        )
        changes = f"step = {slot}, deadline = {slot}, state = {slot}"
        database.execute(
            f"UPDATE game SET {changes} WHERE id = {slot}", [step, time.time(), state, game]
        )
        database.execute("COMMIT")
    spent = time.thread_time() + cpu_of(servers) - started
    database.close()
    return spent / actions


def stored_actions() -> int:
    from games.models import LogEntry

    return LogEntry.objects.filter(
        action__kind__in=["roll", "play"], match__seats__player__name__startswith="north"
    ).count()


async def run(
    options: argparse.Namespace,
    site: Site,
    pids: list[int],
    tables: list[Table],
    bots: list[Table],
    measure_bare: Callable[[], float],
) -> None:
    ports = getattr(site, "ports", [site.port])
    webs = [psutil.Process(pid) for pid in pids[: len(ports)]]
    await tables[0].connect(ports)
    before = sum(web.memory_info().rss for web in webs)
    for table in [*tables[1:], *bots]:
        await table.connect(ports)
    thinking = [asyncio.create_task(table.keep_a_bot_thinking()) for table in bots]
    sockets = sum(len(table.sockets) for table in [*tables[1:], *bots])
    grown = sum(web.memory_info().rss for web in webs) - before
    print(f"{sockets + 3} sockets, {grown / sockets / 1000:.0f} kB each")
    gc.freeze()
    # An unmeasured round first, which also answers the reminders sent while the rest connected.
    await asyncio.gather(*(table.play(5, time.monotonic() + 5, Tally()) for table in tables))
    print("offered/s   done/s  CPU ms bare ms  x bare  p50 ms  p99 ms  errors  lost")
    # A shared machine's speed drifts, so the baseline is taken before and after each run.
    bares = [await asyncio.to_thread(measure_bare)]
    for every in options.every * options.runs:
        tally, stored = Tally(), await asyncio.to_thread(stored_actions)
        # The evaluator's children are left out: their thinking is no part of an action.
        servers = [
            process
            for pid in pids
            for process in family(pid)
            if process.pid == pid or "python" not in process.name()
        ]
        cpu, started = cpu_of(servers), time.monotonic()
        await asyncio.gather(
            *(table.play(every, started + options.seconds, tally) for table in tables)
        )
        done, spent = sorted(tally.latencies), cpu_of(servers) - cpu
        elapsed = time.monotonic() - started
        lost = len(done) - (await asyncio.to_thread(stored_actions) - stored)
        bares.append(await asyncio.to_thread(measure_bare))
        bare = mean(bares[-2:])
        print(
            f"{len(tables) / every:9.0f}{len(done) / elapsed:9.0f}{1000 * spent / len(done):8.2f}"
            f"{1000 * bare:8.3f}{spent / len(done) / bare:8.1f}"
            f"{1000 * done[len(done) // 2]:8.1f}"
            f"{1000 * done[len(done) * 99 // 100]:8.1f}{len(tally.errors):8}{lost:6}",
            *tally.errors[:3],
        )
    if bots:
        decisions = sum(table.states[0]["decision"] for table in bots)
        print(f"Meanwhile, matches against bots made {decisions} decisions.")
    for task in thinking:
        task.cancel()
    for table in [*tables, *bots]:
        await asyncio.gather(*(socket.close() for socket in table.sockets))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "--scaled", action="store_true", help="on PostgreSQL and Redis, a process a role"
    )
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument(
        "--every", type=float, nargs="+", default=[5], help="seconds between a match's actions"
    )
    parser.add_argument("--seconds", type=float, default=60, help="for each run")
    parser.add_argument("--runs", type=int, default=1, help="of each rate, on the same matches")
    parser.add_argument(
        "--busy", action="store_true", help="with bots thinking and analysis running"
    )
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres(durable=True)) if options.scaled else None
        redis = stack.enter_context(Redis()) if options.scaled else None
        site = Cluster(folder, postgres.url, redis.url) if postgres and redis else Site(folder)
        use_database_of(site.env)
        tables = seat_players(options.matches)
        bots = seat_players(BOT_MATCHES, "WorldClassBot") if options.busy else []
        if options.busy:
            queue_analyses(12)
        bare = partial(bare_sql, folder, postgres)
        stack.enter_context(site)
        running: list[Any] = (
            list(site.processes.values()) if isinstance(site, Cluster) else [site.process]
        )
        running += [server.process for server in (postgres, redis) if server]
        uvloop.run(run(options, site, [process.pid for process in running], tables, bots, bare))


if __name__ == "__main__":
    main()
