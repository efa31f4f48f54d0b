"""What the operator configures: the URLs, the keys, the address and the files in deploy/."""

import os
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection

from bgsite import environment
from bgsite.runtime import web
from tests.support.services import Missing, Redis
from tests.support.site import ROOT


@pytest.mark.parametrize(
    ("address", "port"),
    [
        ("smtp://mail.example", 25),
        ("smtp+tls://mail.example", 587),
        ("smtp+ssl://mail.example", 465),
        ("smtps://mail.example", 465),
        ("smtp+tls://me%40club.example:a%2Fb@mail.example:2525", 2525),
    ],
)
def test_each_mail_scheme_has_its_port(monkeypatch, address, port):
    monkeypatch.setenv("EMAIL_URL", address)
    assert environment.email()["EMAIL_PORT"] == port


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("redis://me:hunter/two@db.example/0", "Write it as %2F"),
        ("redis://:123/two@db.example", "Write it as %2F"),
        ("redis://me:hunter#two@db.example", "Write it as %23"),
        ("redis://me:hunter?two@db.example", "Write it as %3F"),
        ("redis://me:hunter[two@db.example", "Write it as %5B"),
        ("redis://me:hunter@db.example:99999", "a port from 1 to 65535"),
        ("db.example:6379", "starts with redis://"),
    ],
)
def test_a_bad_url_is_refused_for_its_real_fault_without_its_password(monkeypatch, address, advice):
    monkeypatch.setenv("REDIS_URL", address)
    with pytest.raises(ImproperlyConfigured, match=advice) as refusal:
        environment.redis_url()
    assert "hunter" not in str(refusal.value)


@pytest.mark.parametrize(
    ("address", "name", "value"),
    [
        ("postgresql://me:a%2Fb@[::1]:5432/club", "PASSWORD", "a/b"),
        ("postgresql://me:a@b@db.example/club", "PASSWORD", "a@b"),
        ("postgresql://db.example:5432/club?user=me@example", "HOST", "db.example"),
    ],
)
def test_a_sound_url_may_look_odd(monkeypatch, tmp_path, address, name, value):
    monkeypatch.setenv("DATABASE_URL", address)
    assert environment.database(tmp_path)[name] == value


def test_every_client_of_rediss_checks_the_certificate_and_its_name(tls, monkeypatch):
    def through_kombu(url):
        with Connection(url) as broker:
            broker.channel()

    def directly(url):
        with redis.Redis.from_url(url, retry=None) as client:
            client.ping()

    def connect(client, url):
        monkeypatch.setenv("REDIS_URL", url)
        client(environment.redis_url())

    try:
        server = Redis(tls)
    except Missing as missing:
        pytest.skip(str(missing))
    with server:
        trusting = f"{server.url}/0?ssl_ca_certs={tls.certificate}"
        for client in (through_kombu, directly):
            connect(client, trusting)
            for url in (server.url, trusting.replace("localhost", "127.0.0.1")):
                with pytest.raises(Exception, match="certificate verify failed"):
                    connect(client, url)


def test_an_empty_key_file_is_filled_once_however_many_start_together(tmp_path):
    (tmp_path / "dice.key").touch()
    with ThreadPoolExecutor(8) as starts:
        keys = set(starts.map(environment.key, ["BGSITE_DICE_KEY"] * 8, [tmp_path] * 8))
    assert keys == {(tmp_path / "dice.key").read_text().strip()} != {""}


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_ipv6_address_includes_the_ipv4_one_that_is_printed(monkeypatch):
    monkeypatch.setattr(web, "_address_on_the_network", lambda: "127.0.0.1")
    first, second = web.listen("::", 0)
    with first, second:
        port = first.getsockname()[1]
        assert web.address_of(first) == f"http://127.0.0.1:{port}"
        socket.create_connection(("127.0.0.1", port)).close()


def test_compose_passes_on_every_setting_in_the_manual():
    manual = (ROOT / "docs" / "operator.md").read_text().split("## Settings")[1].split("\n## ")[0]
    settings = set(re.findall(r"`((?:BGSITE_\w+|\w+_URL))`", manual)) - {"BGSITE_DATA_DIR"}
    passed = re.findall(r"^ +(\w+):", (ROOT / "deploy" / "compose.yaml").read_text(), re.MULTILINE)
    assert len(settings) > 8 and settings <= set(passed)


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_make_passes_over_a_python_for_which_there_are_no_wheels(tmp_path):
    for name, minor in {"python3": 15, "python3.14": 15, "python3.13": 13}.items():
        (tmp_path / name).write_text(
            f"#!{sys.executable}\nimport ensurepip, sys\n"
            f"sys.version_info = (3, {minor}, 0)\nexec(sys.argv[2])\n"
        )
        (tmp_path / name).chmod(0o755)
    command = ["make", "--dry-run", "--file", ROOT / "Makefile", ".venv/bin/pip"]
    path = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    planned = subprocess.run(command, cwd=tmp_path, env=path, capture_output=True, text=True)
    assert "python3.13 -m venv" in planned.stdout, planned.stderr
