"""Run a knockout while its processes are killed and its servers restarted, then check for loss.

python -m benchmarks.faults [--embedded] [--players 32] [--faults 100]
"""

import argparse
import asyncio
import json
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import psutil
from redis import Redis as RedisClient
from websockets.exceptions import WebSocketException

from tests.support.cluster import Cluster
from tests.support.services import Postgres, Redis
from tests.support.site import Site

from .clients import Json, choose, match_socket, use_database_of

BOTS = ("BeginnerBot", "CasualBot")
# Short enough that the outages would add up to a loss on time, were they not given back.
CLOCK = "speed"


@dataclass
class Witness:
    """What the players were told: each action that was answered, and each roll that was shown."""

    acknowledged: list[tuple[str, int, int, Json]] = field(default_factory=list)
    rolls: set[tuple[str, int, tuple[int, ...]]] = field(default_factory=set)
    pace: float = 0.5

    async def play(self, ports: list[int], match_id: str, token: str) -> None:
        """Play a match to its end, coming back whenever the connection is lost."""
        while True:
            with suppress(OSError, TimeoutError, WebSocketException):
                return await self._play_while_connected(random.choice(ports), match_id, token)
            await asyncio.sleep(0.5)

    async def _play_while_connected(self, port: int, match_id: str, token: str) -> None:
        sent = None
        async with match_socket(port, match_id, token) as socket:
            while True:
                try:
                    state = json.loads(await asyncio.wait_for(socket.recv(), 3))
                except TimeoutError:
                    state = {"type": "error"}
                if state["type"] == "error":
                    sent = None
                    await asyncio.sleep(0.5)
                    await socket.send(json.dumps({"type": "sync"}))
                    continue
                if state["dice"]:
                    self.rolls.add((match_id, state["decision"], tuple(state["dice"])))
                if sent and state["decision"] == sent["decision"]:
                    continue
                if sent and state["events"] and state["decision"] == sent["decision"] + 1:
                    self.acknowledged.append((match_id, state["sequence"], state["seat"], sent))
                if state["status"] in ("finished", "cancelled"):
                    return
                sent = None
                # A retry repeats its play, or a slow first try would be taken for the second.
                if action := choose(state, random.Random(f"{match_id} {state['decision']}")):
                    await asyncio.sleep(self.pace)
                    await socket.send(json.dumps(action))
                    sent = None if action["action"] == "ready" else action


def make_tournament(size: int) -> tuple[str, dict[int, str]]:
    from accounts import services as accounts
    from clubs.services import create_club
    from tournaments import services
    from tournaments.fields import add_named

    people = [accounts.sign_up(f"player{number}") for number in range(size - len(BOTS))]
    club = create_club(people[0], "Faults")
    event = services.create_tournament(people[0], club, name="Faults", match_length=1, clock=CLOCK)
    for name in (*BOTS, *(person.name for person in people)):
        add_named(people[0], event, player=name)
    services.start(people[0], event)
    return event.id, {person.pk: accounts.create_token(person) for person in people}


def open_seats(tournament_id: str) -> set[tuple[str, int]] | None:
    """The seats of the matches that can be played; None once the tournament is over."""
    from django.db import Error, connection

    from games.models import Seat
    from tournaments.models import Tournament

    try:
        if Tournament.objects.get(pk=tournament_id).is_finished:
            return None
        return set(Seat.objects.filter(played_at=None).values_list("match", "player"))
    except Error:
        return set()
    finally:
        connection.close()


def kill_evaluators(parents: list[psutil.Process]) -> bool:
    children = [child for parent in parents for child in parent.children(recursive=True)]
    for child in children:
        with suppress(psutil.NoSuchProcess):
            child.kill()
    return bool(children)


def faults_of(
    site: Site, postgres: Postgres | None, redis: Redis | None
) -> dict[str, Callable[[], object]]:
    """Each gives False if it found nothing to break."""
    if not (isinstance(site, Cluster) and postgres and redis):
        return {
            "kill -9 the server": partial(site.restart, signal.SIGKILL),
            "kill -9 the evaluator": lambda: kill_evaluators([psutil.Process(site.process.pid)]),  # type: ignore[union-attr]
        }

    def crash(*roles: str) -> None:
        site.stop(signal.SIGKILL, *roles)
        site.start(*roles)

    def restart(server: Postgres | Redis) -> None:
        server.stop()
        time.sleep(1)
        server.start()

    return {
        "kill -9 a web process": lambda: crash(random.choice(["web 1", "web 2"])),
        "kill -9 both web processes": partial(crash, "web 1", "web 2"),
        "kill -9 the worker": partial(crash, "worker"),
        "kill -9 beat": partial(crash, "beat"),
        "kill -9 the evaluator": lambda: kill_evaluators(
            [psutil.Process(site.processes[role].pid) for role in ("worker", "analysis")]
        ),
        "restart PostgreSQL": partial(restart, postgres),
        "flush Redis": lambda: RedisClient.from_url(redis.url).flushall(),
        "restart Redis": partial(restart, redis),
    }


async def run(
    site: Site,
    faults: dict[str, Callable[[], object]],
    options: argparse.Namespace,
    witness: Witness,
    event: str,
    tokens: dict[int, str],
) -> Counter[str]:
    done: Counter[str] = Counter()
    ports = getattr(site, "ports", [site.port])

    async def break_things() -> None:
        while done.total() < options.faults:
            for name in random.sample(list(faults), len(faults)):
                await asyncio.sleep(random.uniform(0.5, 1.5))
                if (
                    done.total() < options.faults
                    and await asyncio.to_thread(faults[name]) is not False
                ):
                    done[name] += 1
        witness.pace = 0

    breaking = asyncio.create_task(break_things())
    playing: dict[tuple[str, int], asyncio.Task[None]] = {}
    async with asyncio.timeout(options.minutes * 60):
        while (seats := await asyncio.to_thread(open_seats, event)) is not None:
            for match_id, player in seats - playing.keys():
                if player in tokens:
                    playing[match_id, player] = asyncio.create_task(
                        witness.play(ports, match_id, tokens[player])
                    )
            await asyncio.sleep(0.5)
    during = done.copy()
    options.faults = 0
    await breaking
    return during


def losses(site: Site, witness: Witness) -> list[str]:
    from django.db import connection

    from games.dice import rolls_of
    from games.engine import Action, Rules, ScriptedDice, apply, new_match
    from games.engine.codec import decode
    from games.models import Match, PendingResult, Result
    from tests.support.services import wait_for

    connection.close()
    logged, rolls = {}, set()
    for match in Match.objects.all():
        state, dice = new_match(decode(Rules, match.rules)), ScriptedDice(rolls_of(match))
        for entry in match.log.all():
            action = decode(Action, entry.action)
            logged[match.id, entry.sequence] = (
                state.decision,
                action.seat,
                action.kind,
                action.play,
            )
            state, __ = apply(state, action, dice, entry.at.timestamp())
            rolls.add((match.id, state.decision, state.game.dice))
    found = [
        f"Lost from match {match_id}: {sent}"
        for match_id, sequence, seat, sent in witness.acknowledged
        if logged.get((match_id, sequence))
        != (sent["decision"], seat, sent["action"], sent.get("play", ""))
    ]
    found += [f"A roll changed: {roll}" for roll in witness.rolls - rolls]
    found += [
        f"Match {each.match_id} ended by {each.ending}"
        for each in Result.objects.exclude(ending="played")
    ]
    wait_for(lambda: not PendingResult.objects.exists(), 60, "ratings to catch up")
    checked = site.command("check_data")
    return found + ([checked.stdout + checked.stderr] if checked.returncode else [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--embedded", action="store_true", help="`bgsite serve` on SQLite")
    parser.add_argument("--players", type=int, default=32)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--pace", type=float, default=0.8, help="seconds that a player thinks")
    parser.add_argument("--minutes", type=float, default=45, help="when to give up")
    options = parser.parse_args()
    wanted, witness = options.faults, Witness(pace=options.pace)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = None if options.embedded else stack.enter_context(Postgres(durable=True))
        redis = None if options.embedded else stack.enter_context(Redis())
        embedded = Site(folder, env={"DATABASE_URL": "", "REDIS_URL": ""})
        site = Cluster(folder, postgres.url, redis.url) if postgres and redis else embedded
        use_database_of(site.env)
        event, tokens = make_tournament(options.players)
        site.start()
        stack.callback(site.stop)
        try:
            done = asyncio.run(
                run(site, faults_of(site, postgres, redis), options, witness, event, tokens)
            )
        except TimeoutError:
            sys.exit(f"The tournament did not end. The site's log ends:\n{site.output[-6000:]}")
        found = losses(site, witness)
    for name, count in done.most_common():
        print(f"{count:4} × {name}")
    print(f"{done.total():4} faults during play")
    print(f"{len(witness.acknowledged)} acknowledged actions, {len(witness.rolls)} rolls seen")
    if done.total() < wanted:
        found.append("The tournament ended before all the faults: give a longer --pace.")
    sys.exit("\n".join(found) or print("The tournament ended, and nothing was lost."))


if __name__ == "__main__":
    main()
