"""The real site in a process of its own, used as people and programs use it."""

import json
import os
import re
import signal
import subprocess
import sys
import uuid
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.support import migrated
from tests.support.services import free_port, fresh_urls, wait_for

ROOT = Path(__file__).resolve().parents[2]
PASSWORD = "six and five, run"


def unique(stem):
    """A name that no other test on the same site has."""
    return f"{stem}{uuid.uuid4().int % 10**6}"


class Site:
    """`bgsite serve` with a data folder of its own; on PostgreSQL and Redis when the tests are."""

    tls = None
    # Migrating is most of a first start, so only the tests of a first start do it.
    skips_migrating = True

    def __init__(
        self, folder, *options, env=None, program=(sys.executable, "-m", "bgsite"), cwd=ROOT
    ):
        self.folder, self.options, self.program, self.cwd = Path(folder), options, program, cwd
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "serve.log"
        ours = ("DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"BGSITE_DATA_DIR": str(self.folder / "data"), "BGSITE_RATE_LIMITS": "off"}
        if cwd == ROOT:
            self.env["DJANGO_SETTINGS_MODULE"] = "tests.support.quick_settings"
        if postgres := os.environ.get("BGSITE_TEST_POSTGRES"):
            self.env |= fresh_urls(postgres, os.environ["BGSITE_TEST_REDIS"])
        self.own_postgres = self.env.get("DATABASE_URL")
        self.env |= env or {}
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        assert "Traceback" not in self.output, self.output

    @property
    def pid(self):
        return self.process.pid

    @property
    def output(self):
        return self.log.read_text()

    @property
    def setup_link(self):
        return re.search(r"http\S+/setup/\S+", self.output)[0]

    def start(self):
        if self.skips_migrating:
            self.copy_migrated_database()
        starts = self.output.count("is running at") if self.log.exists() else 0
        self.process = self.spawn("serve", "--port", str(self.port), *self.options)

        def ready():
            assert self.process.poll() is None, self.output
            return self.output.count("is running at") > starts

        wait_for(ready, 120, "the site to start")

    def copy_migrated_database(self):
        file, url = self.folder / "data" / "bgsite.sqlite3", self.env.get("DATABASE_URL")
        if not url and not file.exists():
            file.parent.mkdir(exist_ok=True)
            migrated.copy_to_file(file)
        elif url and url == self.own_postgres and migrated.is_empty(url):
            migrated.copy_to_postgres(*url.rsplit("/", 1))

    def spawn(self, *arguments):
        with self.log.open("a") as log:
            command = [*self.program, *arguments]
            return subprocess.Popen(command, env=self.env, cwd=self.cwd, stdout=log, stderr=log)

    def stop(self, how=signal.SIGINT):
        """Ctrl-C, or with SIGKILL a crash. Gives the exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def restart(self, how=signal.SIGINT):
        self.stop(how)
        self.start()

    def command(self, *arguments, env=None, timeout=300):
        """Run `bgsite ...` on this site's data."""
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.env | (env or {}),
            cwd=self.cwd,
            capture_output=True,
            text=True,
            timeout=timeout,
        )

    def health(self):
        answer = httpx.get(f"http://127.0.0.1:{self.port}/healthz", trust_env=False, timeout=30)
        return answer.status_code, answer.text.strip()

    def person(self, stem="player"):
        """Somebody new, signed up through the pages, with a login and an API token."""
        return Person(self, unique(stem))


class Person:
    def __init__(self, site, name):
        self.site, self.name = site, name
        options = {"timeout": 60, "trust_env": False, "verify": site.tls or False}
        self.pages = httpx.Client(base_url=site.url, headers={"Origin": site.url}, **options)
        self.pages.get("/signup/")
        assert self.submit("/signup/", username=name, password=PASSWORD).status_code == 302
        self.token = re.search(r'value="(\w{64})"\s+aria', self.submit("/settings/tokens/").text)[1]
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.api = httpx.Client(base_url=f"{site.url}/api/v1/", headers=self.headers, **options)

    def submit(self, path, **fields):
        """Post a form, as a browser would."""
        token = self.pages.cookies["csrftoken"]
        return self.pages.post(path, data={**fields, "csrfmiddlewaretoken": token})

    def get(self, path):
        return _ok(self.api.get(path))

    def post(self, path, **body):
        return _ok(self.api.post(path, json=body))

    def challenge(self, opponent, length=1, **terms):
        """The state of a new match against a `Person`, or a bot by name."""
        name = getattr(opponent, "name", opponent)
        return self.post("matches/", opponent=name, length=length, **{"rated": True, **terms})

    def act(self, state, action, **more):
        path = f"matches/{state['id']}/actions/"
        return self.post(path, action=action, decision=state["decision"], **more)

    def state(self, state):
        return self.get(f"matches/{state['id']}/")

    def socket(self, state, query=""):
        return Socket(self.site, f"/ws/matches/{state['id']}/{query}", self.headers)

    def page_socket(self, state):
        """The socket that a match's page opens, with the login's cookie."""
        cookie = {"Cookie": f"sessionid={self.pages.cookies['sessionid']}"}
        return Socket(self.site, f"/ws/matches/{state['id']}/?room=1", cookie)


class Socket:
    def __init__(self, site, path, headers=None, **options):
        url = site.url.replace("http", "ws") + path
        self.connection = connect(
            url, additional_headers=headers, proxy=None, ssl=site.tls, **options
        ).__enter__()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, kind=None, seconds=30):
        """The next message, or the next of one type."""
        while True:
            message = json.loads(self.connection.recv(seconds))
            if kind in (None, message["type"]):
                return message


def _ok(response):
    assert response.is_success, f"{response.status_code}: {response.text}"
    return response.json() if response.content else None
