"""PostgreSQL and Redis servers of our own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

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

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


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
            options += ["--wal-segsize=1"]  # With the two sizes below, as in deploy/compose.yaml.
            subprocess.run(
                [self.programs / "initdb", "-D", self.folder, *options], check=True, **quietly
            )
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-N", "300"]
        options += ["--min-wal-size=80MB", "--max-wal-size=1GB"]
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

    def __init__(self, tls=None):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.program = program("redis-server", "valkey-server")
        self.listening = ["--port", str(self.port)]
        if tls:
            self.url = f"rediss://localhost:{self.port}"
            self.listening = [
                "--port",
                "0",
                "--tls-port",
                str(self.port),
                "--tls-auth-clients",
                "no",
            ]
            self.listening += ["--tls-cert-file", tls.certificate, "--tls-key-file", tls.key]

    def launch(self):
        options = ["--bind", "127.0.0.1", "--save", "", "--databases", "4096", *self.listening]
        return subprocess.Popen(
            [self.program, *options], cwd=self.folder, stdout=subprocess.DEVNULL
        )


class PgBouncer(Server):
    """Lends two connections to a PostgreSQL, for one transaction at a time."""

    STOP = 15

    def __init__(self, postgres_url):
        super().__init__()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}"
        self.behind = urlsplit(postgres_url).port
        self.program = program("pgbouncer", also=["/usr/sbin"])

    def launch(self):
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(self.folder, user)
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.behind} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
            "server_round_robin = 1\n"
        )
        command = [self.program, "--quiet", "pgbouncer.ini"]
        return subprocess.Popen(command, user=user, cwd=self.folder)


class Certificate:
    """One for `localhost`, signed by itself."""

    def __init__(self, folder):
        self.certificate, self.key = folder / "fullchain.pem", folder / "privkey.pem"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
        names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
        files = ["-keyout", self.key, "-out", self.certificate]
        command = [program("openssl"), *request.split(), *names.split(), *files]
        subprocess.run(command, check=True, capture_output=True)


def fresh_urls(postgres_url, redis_url):
    """The environment of a site with an empty database of its own in each server."""
    with redis.Redis.from_url(redis_url) as counter:
        number = counter.incr("sites")
    name = f"site_{number}_{os.urandom(3).hex()}"
    with psycopg.connect(f"{postgres_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return {"DATABASE_URL": f"{postgres_url}/{name}", "REDIS_URL": f"{redis_url}/{number}"}
