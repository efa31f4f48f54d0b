"""The scaled site behind the real nginx, with the configuration in deploy/."""

import json
import os
import ssl
import subprocess
from functools import partial

import httpx
import pytest
from websockets.sync.client import connect

from common.tasks import QUEUES
from tests.live.test_play import a_play, started
from tests.support.cluster import Cluster
from tests.support.services import Missing, free_port, program, wait_for
from tests.support.site import ROOT, Site

pytestmark = pytest.mark.scaled_only


@pytest.fixture(scope="module")
def proxied(tmp_path_factory, tls):
    """A cluster whose `url` is the proxy's."""
    try:
        nginx = program("nginx", also=["/usr/sbin"])
    except Missing as missing:
        pytest.skip(str(missing))
    folder, https, http = tmp_path_factory.mktemp("proxied"), free_port(), free_port()
    url = f"https://localhost:{https}"
    servers = os.environ["BGSITE_TEST_POSTGRES"], os.environ["BGSITE_TEST_REDIS"]
    cluster = Cluster(folder, *servers, env={"BGSITE_URL": url, "BGSITE_RATE_LIMITS": "on"})
    shipped = (ROOT / "deploy" / "nginx.conf").read_text()
    for example, ours in {
        "/etc/letsencrypt/live/bg.example.org": tls.key.parent,
        "/var/log/nginx": folder,
        "bg.example.org": "localhost",
        "listen 443": f"listen 127.0.0.1:{https}",
        "listen 80;": f"listen 127.0.0.1:{http};",
        ":8001;": f":{cluster.ports[0]};",
        ":8002;": f":{cluster.ports[1]};",
    }.items():
        assert example in shipped
        shipped = shipped.replace(example, str(ours))
    scratch = " ".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    outer = f"pid {folder}/pid; events {{}} http {{ {scratch}\n{shipped} }}"
    (folder / "nginx.conf").write_text(f"daemon off; master_process off; {outer}")
    cluster.url, cluster.tls = url, ssl.create_default_context(cafile=tls.certificate)
    with subprocess.Popen(
        [nginx, "-e", folder / "error.log", "-c", folder / "nginx.conf"]
    ) as proxy:
        try:
            with cluster:
                yield cluster
        finally:
            proxy.terminate()


def test_people_sign_up_and_play_over_tls_with_secure_cookies(proxied):
    state, mover, other = started(proxied.person(), proxied.person())
    assert all(cookie.secure for cookie in mover.pages.cookies.jar if cookie.name != "messages")
    headers = mover.pages.get("/").headers
    assert headers["strict-transport-security"] == "max-age=31536000"
    assert "default-src 'self'" in headers["content-security-policy"]
    with other.socket(state) as socket:
        socket.next()
        mover.act(state, "play", play=a_play(state))
        assert socket.next()["last_play"]["text"] == a_play(state)


def test_any_web_process_serves_any_match(proxied):
    state, mover, other = started(proxied.person(), proxied.person())
    first, second = (f"ws://127.0.0.1:{port}/ws/matches/{state['id']}/" for port in proxied.ports)
    with (
        connect(first, additional_headers=mover.headers, proxy=None) as acting,
        connect(second, additional_headers=other.headers, proxy=None) as waiting,
    ):
        acting.recv(30), waiting.recv(30)
        acting.send(
            json.dumps({"action": "play", "decision": state["decision"], "play": a_play(state)})
        )
        assert "roll" in json.loads(waiting.recv(30))["actions"]


def test_the_separate_worker_and_beat_end_and_rate_a_match(proxied):
    __, __, other = started(proxied.person(), proxied.person(), clock={"reserve": 1, "delay": 0})
    wait_for(lambda: other.get("me/")["rating"] == 1510)


def test_a_client_cannot_choose_the_address_that_limits_count_by(proxied):
    person = proxied.person()
    person.submit("/signout/")
    statuses = set()
    for number in range(21):
        person.pages.headers["X-Forwarded-For"] = f"127.0.0.{number + 2}"
        statuses.add(person.submit("/signin/", username=person.name).status_code)
    assert statuses == {200, 429}


def test_the_status_page_hears_from_every_queue(proxied):
    administrator = proxied.person()
    administrator.submit(httpx.URL(proxied.setup_link).path)
    status = partial(administrator.pages.get, "/manage/status/")
    wait_for(lambda: status().text.count(">answering<") == len(QUEUES))
    assert proxied.setup_link.split("/")[-2] not in (proxied.folder / "bgsite.log").read_text()


def test_the_deployment_check_is_clean_on_https(tmp_path):
    site = Site(tmp_path, env={"BGSITE_URL": "https://bg.example.org"})
    checked = site.command("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr
