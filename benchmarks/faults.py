"""Run knockouts while everything around them is broken in turn, then check for loss.

python -m benchmarks.faults [--embedded] [--players 16] [--faults 300]
"""

import argparse
import asyncio
import json
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from websockets.exceptions import WebSocketException

from tests.support.cluster import Cluster
from tests.support.services import Postgres, Redis, wait_for
from tests.support.site import Site

from .breaking import Fault, embedded_faults, processes_of, scaled_faults
from .clients import Json, choose, match_socket, use_database_of

BOTS = ("BeginnerBot", "CasualBot")
CLOCK, DELAY, RESERVE = "speed", 10, 120
# Seconds. Nobody here thinks for as long as the delay, so a reserve is spent only on faults.
MOST_SPENT = 5
# This costs whoever is on turn more than that, unless it is given back.
LONG_OUTAGE = DELAY + MOST_SPENT + 1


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


class Club:
    """Holds one knockout after another."""

    def __init__(self, size: int) -> None:
        from accounts import services as accounts
        from clubs.services import create_club

        self.people = [accounts.sign_up(f"player{number}") for number in range(size - len(BOTS))]
        self.tokens = {person.pk: accounts.create_token(person) for person in self.people}
        self.club = create_club(self.people[0], "Faults")
        self.knockouts = 0

    def is_playing(self) -> bool:
        return any(not event.is_finished for event in self.club.tournaments.all())

    def keep_playing(self) -> None:
        from tournaments import services
        from tournaments.fields import add_named

        if self.is_playing():
            return
        self.knockouts += 1
        director, name = self.people[0], f"Knockout {self.knockouts}"
        event = services.create_tournament(
            director, self.club, name=name, match_length=1, clock=CLOCK
        )
        for name in (*BOTS, *(person.name for person in self.people)):
            add_named(director, event, player=name)
        services.start(director, event)


def open_seats() -> set[tuple[str, int]]:
    from django.db import Error, connection

    from games.models import Seat

    try:
        return set(Seat.objects.filter(played_at=None).values_list("match", "player"))
    except Error:
        return set()
    finally:
        connection.close()


def database_answers() -> bool:
    """This process's connections were broken along with the site's."""
    from django.db import Error, connection

    connection.close()
    with suppress(Error):
        connection.ensure_connection()
    return connection.connection is not None


def break_things(
    site: Site, club: Club, faults: list[Fault], options: argparse.Namespace
) -> Counter[str]:
    """Each kind in turn, in a random order. The first of a kind is the long one."""
    done: Counter[str] = Counter()
    while True:
        for fault in random.sample(faults, len(faults)):
            if done.total() == options.faults:
                return done
            wait_for(database_answers, 60, "the database")
            club.keep_playing()
            time.sleep(random.uniform(0.5, 1.5))
            if any(process.poll() is not None for process in processes_of(site)):
                raise RuntimeError("A process exited by itself")
            if not fault.is_possible():
                continue
            seconds = random.uniform(0, fault.longest)
            if fault.stops_play and not done[fault.name]:
                seconds = options.long_outage
            with fault.during():
                time.sleep(seconds)
                if fault.is_reported and not done[fault.name]:
                    wait_for(lambda: site.health()[0] == 503, 30, f"/healthz: {fault.name}")
            done[fault.name] += 1
            print(f"{done.total()}. {fault.name}", file=sys.stderr)


async def run(
    site: Site, club: Club, faults: list[Fault], witness: Witness, options: argparse.Namespace
) -> Counter[str]:
    ports = getattr(site, "ports", [site.port])

    async def take_seats() -> None:
        playing: dict[tuple[str, int], asyncio.Task[None]] = {}
        while True:
            for match_id, player in await asyncio.to_thread(open_seats) - playing.keys():
                if token := club.tokens.get(player):
                    game = witness.play(ports, match_id, token)
                    playing[match_id, player] = asyncio.create_task(game)
            await asyncio.sleep(0.25)

    def direct() -> Counter[str]:
        done = break_things(site, club, faults, options)
        witness.pace = 0
        wait_for(lambda: site.health()[0] == 200, 60, "/healthz to answer 200")
        wait_for(database_answers, 60, "the database")
        wait_for(lambda: not club.is_playing(), 600, "the knockout to end")
        return done

    seating = asyncio.create_task(take_seats())
    try:
        return await asyncio.to_thread(direct)
    finally:
        seating.cancel()


def losses(site: Site, witness: Witness) -> list[str]:
    from django.db import connection

    from games.dice import rolls_of
    from games.engine import Action, Rules, ScriptedDice, apply, new_match
    from games.engine.codec import decode
    from games.models import Match, PendingResult, Result

    connection.close()
    logged, rolls, found = {}, set(), []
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
        # A bot has no deadline, and so is owed nothing for an outage.
        for seat in match.seats.select_related("player"):
            spent = RESERVE - state.clock.reserves[seat.index] if state.clock else 0
            if spent > MOST_SPENT and not seat.player.is_bot:
                found.append(f"Match {match.id} cost {seat.player} {spent:.1f} s of their reserve")
    found += [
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
    parser.add_argument("--players", type=int, default=16)
    parser.add_argument("--faults", type=int, default=300)
    parser.add_argument("--pace", type=float, default=0.3, help="seconds that a player thinks")
    parser.add_argument("--long-outage", type=float, default=LONG_OUTAGE, help="in seconds")
    options = parser.parse_args()
    witness, began = Witness(pace=options.pace), time.monotonic()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if options.embedded:
            site = Site(folder, env={"DATABASE_URL": "", "REDIS_URL": ""})
            faults = embedded_faults(site)
        else:
            postgres = stack.enter_context(Postgres(durable=True))
            redis = stack.enter_context(Redis())
            site = cluster = Cluster(folder, postgres.url, redis.url)
            faults = scaled_faults(cluster, postgres, redis)
        use_database_of(site.env)
        club = Club(options.players)
        site.start()
        stack.callback(site.stop)
        try:
            done = asyncio.run(run(site, club, faults, witness, options))
            found = losses(site, witness)
        except (RuntimeError, TimeoutError) as error:
            done, found = Counter(), [str(error)]
        if found:
            with tempfile.NamedTemporaryFile("w", suffix=".log", delete=False) as kept:
                kept.write(site.output)
            sys.exit("\n".join([site.output[-3000:], *found, f"The site's log is {kept.name}"]))
    for name, count in done.most_common():
        print(f"{count:4} × {name}")
    print(f"{done.total():4} faults in {(time.monotonic() - began) / 60:.1f} minutes")
    print(f"{len(witness.acknowledged)} acknowledged actions, {len(witness.rolls)} rolls seen")
    print(f"{club.knockouts} knockouts ended. Nothing was lost, and nobody ran out of time.")


if __name__ == "__main__":
    main()
