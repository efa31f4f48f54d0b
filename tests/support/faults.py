"""Things that go wrong around a running site. Each lasts for as long as its block."""

import socket
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress

import psutil
import psycopg
import redis

from tests.support.services import program, wait_for


def database_of(site):
    if url := site.env.get("DATABASE_URL"):
        return closing(psycopg.connect(url, autocommit=True))
    path = site.folder / "data" / "bgsite.sqlite3"
    return closing(sqlite3.connect(path, isolation_level=None, timeout=30))


@contextmanager
def write_lock(site):
    """Another program holds the lock that a move needs."""
    with database_of(site) as database:
        on_sqlite = isinstance(database, sqlite3.Connection)
        database.execute(
            "BEGIN IMMEDIATE" if on_sqlite else "BEGIN; LOCK games_match IN SHARE MODE"
        )
        yield


@contextmanager
def full_disk(pid):
    """A process and its children can write to no file. Needs Linux's `prlimit`."""

    def limit(size):
        parent = psutil.Process(pid)
        # As the process's own user: PostgreSQL has another than the tests' when that is root.
        user = parent.uids().real
        for process in (parent, *parent.children(recursive=True)):
            command = [program("prlimit"), f"--pid={process.pid}", f"--fsize={size}:"]
            done = subprocess.run(command, user=user, capture_output=True, text=True)
            assert not done.returncode or not process.is_running(), done.stderr

    limit(1)
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            limit("unlimited")


@contextmanager
def misconf(server):
    """Redis could not save its snapshot, and so takes no writes."""
    in_the_way = server.folder / "dump.rdb"
    in_the_way.mkdir()
    with redis.Redis.from_url(server.url) as client:
        client.config_set("save", "3600 1")
        client.bgsave()
        wait_for(lambda: client.info("persistence")["rdb_last_bgsave_status"] == "err")
        try:
            yield
        finally:
            client.config_set("save", "")
            in_the_way.rmdir()


@contextmanager
def readonly(server):
    """Redis has become a replica, as in a failover."""
    with redis.Redis.from_url(server.url) as client, socket.socket() as silent_primary:
        silent_primary.bind(("127.0.0.1", 0))
        client.replicaof(*silent_primary.getsockname())
        try:
            yield
        finally:
            client.replicaof("NO", "ONE")


@contextmanager
def out_of_memory(server):
    with redis.Redis.from_url(server.url) as client:
        client.config_set("maxmemory", 1)
        try:
            yield
        finally:
            client.config_set("maxmemory", 0)


REDIS_ERRORS = {"MISCONF": misconf, "READONLY": readonly, "OOM": out_of_memory}
