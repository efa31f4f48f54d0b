"""A site that cannot work says so, and works again once the cause has gone."""

import os
import resource
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from bgsite import health
from common import pulses
from tests.live.test_play import a_play, started
from tests.live.test_serve import assert_one_line
from tests.support.faults import REDIS_ERRORS, write_lock
from tests.support.services import Missing, PgBouncer, Redis, wait_for
from tests.support.site import Socket

WELL = (200, "ok")
NO_ENGINE = {"BGSITE_ENGINE": "none"}


def bgsite_after(code):
    """The command, in a process that first runs this."""
    return sys.executable, "-c", f"{code}\nimport bgsite.cli\nbgsite.cli.main()"


def limited(name, soft, hard):
    return bgsite_after(f"import resource; resource.setrlimit(resource.{name}, ({soft}, {hard}))")


@pytest.mark.scaled_only
def test_workers_outlive_each_error_reply_from_redis(new_site):
    with Redis() as redis:
        site = new_site(env={"REDIS_URL": redis.url} | NO_ENGINE)
        site.start()
        try:
            for reply, fault in REDIS_ERRORS.items():
                with fault(redis):
                    assert site.health() == (503, "Redis does not answer, or refuses to write.")
                    if reply != "OOM":  # A full Redis still lets a worker wait for tasks.
                        seen = site.output.count("Connection to broker lost")
                        wait_for(lambda: site.output.count("Connection to broker lost") > seen)  # noqa: B023
            __, __, other = started(site.person(), site.person(), clock={"reserve": 1, "delay": 0})
            wait_for(lambda: other.get("me/")["rating"] == 1510, 60)
            wait_for(lambda: site.health() == WELL)
        finally:
            assert site.stop() == 0, site.output


def test_the_site_is_not_healthy_while_another_program_holds_the_write_lock(own_site):
    assert own_site.health() == WELL
    with write_lock(own_site):
        locked = (503, "The database is locked, or does not answer.")
        wait_for(lambda: own_site.health() == locked)
    wait_for(lambda: own_site.health() == WELL)


def test_the_site_is_not_healthy_once_the_sweep_has_stopped(transactional_db, client, monkeypatch):
    monkeypatch.setattr(health, "LONGEST_WITHOUT_A_SWEEP", 0)
    assert "swept" not in client.get("/healthz").text, "an empty cache is no fault at first"
    assert "swept" in client.get("/healthz").text
    pulses.record("sweep")
    answer = client.get("/healthz")
    assert answer.status_code == 503 and "not being swept" in answer.text


@pytest.mark.embedded_only
@pytest.mark.parametrize(
    ("fatal", "part"),
    [
        ("celery.worker.consumer.Consumer.start", "worker has stopped"),
        ("celery.beat.Scheduler.tick", "beat thread has stopped"),
        ("common.live.hubs.Hub.run", "loop die has stopped"),
    ],
)
def test_a_process_that_loses_a_part_exits(new_site, fatal, part):
    dies = "async def" if fatal.endswith("run") else "def"
    patch = f"{dies} die(*a): 1 / 0\nfrom unittest.mock import patch\npatch({fatal!r}, die).start()"
    doomed = new_site(program=bgsite_after(patch))
    doomed.copy_migrated_database()
    done = doomed.command("serve", "--port", "0", timeout=60)
    assert done.returncode == 1 and part in done.stderr


@pytest.mark.embedded_only
def test_the_limit_on_open_files_is_raised_and_sockets_never_use_it_up(new_site):
    with new_site(program=limited("RLIMIT_NOFILE", 48, 160)) as site, ExitStack() as sockets:
        for __ in range(80):
            assert sockets.enter_context(Socket(site, "/ws/live/")).next()["type"] == "hello"
        with Socket(site, "/ws/live/") as one_more, pytest.raises(ConnectionClosed, match="1013"):
            one_more.next()
        assert "ulimit" in site.output
        assert site.health() == WELL


@pytest.mark.embedded_only
def test_a_full_disk_at_the_first_start_leaves_nothing_in_the_way(new_site):
    site = new_site()
    roomy, site.program = site.program, limited("RLIMIT_FSIZE", 0, resource.RLIM_INFINITY)
    assert_one_line(site.command("serve", "--port", "0"), "secret.key (File too large)")
    assert [path for path in (site.folder / "data").iterdir() if path.suffix != ".lock"] == []
    site.program = roomy
    site.command("check").check_returncode()


@pytest.mark.embedded_only
def test_a_full_disk_at_an_upgrade_leaves_no_copy_that_is_not_one(new_site):
    site = new_site(program=limited("RLIMIT_FSIZE", 100_000, resource.RLIM_INFINITY))
    site.copy_migrated_database()
    assert_one_line(site.command("migrate", "sessions", "zero", "-v0"), "was not upgraded")
    assert not [path for path in (site.folder / "data").iterdir() if "-" in path.stem]


@pytest.mark.embedded_only
def test_only_a_site_on_postgresql_needs_its_driver(new_site):
    without = bgsite_after("import sys; sys.modules['psycopg'] = None")
    with new_site(program=without, env=NO_ENGINE) as site:
        state, mover, __ = started(site.person(), site.person())
        mover.act(state, "play", play=a_play(state))
    refused = site.command("check", env={"DATABASE_URL": "postgresql:///club"})
    assert_one_line(refused, "bgsite[postgresql]")


@pytest.mark.scaled_only
def test_processes_start_together_and_again_behind_pgbouncer(new_site):
    direct = os.environ["BGSITE_TEST_POSTGRES"]
    try:
        bouncer = PgBouncer(direct)
    except Missing as missing:
        pytest.skip(str(missing))
    site = new_site(env=NO_ENGINE)
    # Before 1.21, PgBouncer cannot prepare queries.
    pooled = site.env["DATABASE_URL"].replace(direct, bouncer.url) + "?prepare_threshold=1000000"
    site.env["DATABASE_URL"] = pooled
    with bouncer, ThreadPoolExecutor() as starts:
        others = [starts.submit(site.command, "token", name, "--create") for name in ("ann", "bob")]
        with site:
            assert [other.result().stderr for other in others] == ["", ""]
            state, mover, __ = started(site.person(), site.person())
            mover.act(state, "play", play=a_play(state))
            site.command("check_data", timeout=60).check_returncode()
