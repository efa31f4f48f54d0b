"""PostgreSQL and Redis servers of our own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis


class Missing(Exception):
    """An outside program is not installed."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=30, what="the condition"):
    """The first true value that `condition` gives."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.05)
    return value


def program(*names, also=()):
    path = os.pathsep.join([os.environ.get("PATH", ""), *also])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise Missing(f"{names[0]} is not installed")


class Server:
    process = None

    def __init__(self):
        self.port = free_port()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="bgsite-server-"))
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        self.process = self.launch()
        wait_for(self.answers, what=type(self).__name__)

    def stop(self):
        self.process.send_signal(self.STOP)
        self.process.wait()


class Postgres(Server):
    STOP = 2  # SIGINT is its fast shutdown.

    def __init__(self, durable=False):
        super().__init__()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}"
        self.fsync = "on" if durable else "off"
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
        self.programs = Path(program("initdb", also=debian)).resolve().parent

    def launch(self):
        # PostgreSQL refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        quietly = {"user": user, "cwd": "/", "stdout": subprocess.DEVNULL}
        if user:
            shutil.chown(self.folder, user)
        if not (self.folder / "PG_VERSION").exists():
            options = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
            subprocess.run(
                [self.programs / "initdb", "-D", self.folder, *options], check=True, **quietly
            )
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-N", "300"]
        command = [self.programs / "postgres", "-D", self.folder, *options, f"--fsync={self.fsync}"]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL, **quietly)

    def answers(self):
        try:
            psycopg.connect(f"{self.url}/postgres").close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Server):
    STOP = 15

    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.program = program("redis-server", "valkey-server")

    def launch(self):
        options = [
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
            "--databases",
            "4096",
        ]
        return subprocess.Popen(
            [self.program, *options], cwd=self.folder, stdout=subprocess.DEVNULL
        )

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def fresh_urls(postgres_url, redis_url):
    """The environment of a site with an empty database of its own in each server."""
    with redis.Redis.from_url(redis_url) as counter:
        number = counter.incr("sites")
    name = f"site_{number}_{os.urandom(3).hex()}"
    with psycopg.connect(f"{postgres_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return {"DATABASE_URL": f"{postgres_url}/{name}", "REDIS_URL": f"{redis_url}/{number}"}
