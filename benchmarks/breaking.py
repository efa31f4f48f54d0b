"""The faults that `benchmarks.faults` chooses from."""

import random
import signal
import subprocess
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import psutil
from redis import Redis as RedisClient

from tests.support.cluster import Cluster
from tests.support.faults import REDIS_ERRORS, full_disk, write_lock
from tests.support.services import Postgres, Redis, wait_for
from tests.support.site import Site


@dataclass(frozen=True)
class Fault:
    name: str
    during: Callable[[], AbstractContextManager[object]]
    # Seconds. A process that was killed also takes its time to start.
    longest: float = 0
    stops_play: bool = False
    is_reported: bool = False
    is_possible: Callable[[], object] = lambda: True


def lasting(name: str, during: Callable[[], AbstractContextManager[object]]) -> Fault:
    """One that the site lives through, and that `/healthz` has to report."""
    return Fault(name, during, longest=3, stops_play=True, is_reported=True)


def processes_of(site: Site) -> list[subprocess.Popen[bytes]]:
    return list(site.processes.values()) if isinstance(site, Cluster) else [site.process]  # type: ignore[list-item]


def embedded_faults(site: Site) -> list[Fault]:
    @contextmanager
    def killed() -> Iterator[None]:
        site.stop(signal.SIGKILL)
        yield
        site.start()

    return [
        Fault("kill -9 the server", killed, stops_play=True),
        _killed_evaluators(site),
        lasting("a full disk", lambda: full_disk(processes_of(site)[0].pid)),
        lasting("a held write lock", partial(write_lock, site)),
    ]


def scaled_faults(site: Cluster, postgres: Postgres, redis: Redis) -> list[Fault]:
    @contextmanager
    def killed(*roles: str) -> Iterator[None]:
        site.stop(signal.SIGKILL, *roles)
        yield
        site.start(*roles)

    @contextmanager
    def stopped(server: Postgres | Redis) -> Iterator[None]:
        server.stop()
        yield
        server.start()

    @contextmanager
    def flushed() -> Iterator[None]:
        with RedisClient.from_url(redis.url) as client:
            client.flushall()
        yield

    @contextmanager
    def no_room_for_postgres() -> Iterator[None]:
        process = postgres.process
        assert process
        with full_disk(process.pid):
            yield
        # PostgreSQL exits if it cannot write its journal, and then cannot recover either.
        wait_for(lambda: process.poll() is not None or postgres.answers(), 60)
        if process.poll() is not None:
            postgres.start()

    return [
        Fault("kill -9 a web process", lambda: killed(random.choice(["web 1", "web 2"]))),
        Fault("kill -9 both web processes", partial(killed, "web 1", "web 2"), stops_play=True),
        Fault("kill -9 the worker", partial(killed, "worker")),
        Fault("kill -9 beat", partial(killed, "beat")),
        _killed_evaluators(site),
        lasting("restart PostgreSQL", partial(stopped, postgres)),
        lasting("a full disk under PostgreSQL", no_room_for_postgres),
        lasting("a held write lock", partial(write_lock, site)),
        Fault("flush Redis", flushed),
        lasting("restart Redis", partial(stopped, redis)),
        *(
            lasting(f"Redis answers {reply}", partial(fault, redis))
            for reply, fault in REDIS_ERRORS.items()
        ),
    ]


def _killed_evaluators(site: Site) -> Fault:
    def evaluators() -> list[psutil.Process]:
        parents = (psutil.Process(process.pid) for process in processes_of(site))
        children = (child for parent in parents for child in parent.children(recursive=True))
        return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]

    @contextmanager
    def killed() -> Iterator[None]:
        for child in evaluators():
            with suppress(psutil.NoSuchProcess):
                child.kill()
        yield

    return Fault("kill -9 the evaluator", killed, is_possible=evaluators)
