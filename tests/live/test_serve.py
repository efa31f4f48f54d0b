"""The `bgsite` command, as an operator meets it."""

import re
import signal
import socket
import stat

import httpx
import pytest

from tests.support.site import PASSWORD


def get(url, **options):
    return httpx.get(url, trust_env=False, **options)


def assert_one_line(done, words):
    assert done.returncode != 0
    [line] = (done.stdout + done.stderr).strip().splitlines()
    assert words in line


@pytest.mark.embedded_only
def test_a_first_run_from_the_setup_link_to_ctrl_c(new_site):
    site = new_site()
    site.skips_migrating = False
    with site:
        assert get(f"{site.url}/healthz").status_code == 200
        assert "DEBUG" not in get(f"{site.url}/no-such-page/").text
        key = site.folder / "data" / "secret.key"
        secret = key.read_text()
        assert len(secret) > 50 and stat.S_IMODE(key.stat().st_mode) == 0o600

        link = site.setup_link
        with httpx.Client(trust_env=False) as browser:
            browser.get(link)
            form = {"username": "director", "password": PASSWORD}
            browser.post(link, data={**form, "csrfmiddlewaretoken": browser.cookies["csrftoken"]})
            assert get(link).status_code == 404
            assert_one_line(site.command("serve", "--port", "0"), "already serving")

            player = site.person()
            with player.socket(player.challenge("director")):
                assert site.stop() == 0
            assert site.output.endswith("Stopped.\n")
            site.start()
            assert browser.get(f"{site.url}/manage/people/").status_code == 200
        assert (key.read_text(), site.output.count("/setup/")) == (secret, 1)
        assert site.stop(signal.SIGTERM) == 0

        refused = site.command("serve", "--port", "0", env={"BGSITE_DICE_KEY": "another"})
        assert_one_line(refused, "BGSITE_DICE_KEY is not the key")


@pytest.mark.embedded_only
def test_on_a_clubs_wifi_people_sign_in_and_play_over_plain_http(new_site):
    with new_site("--host", "0.0.0.0") as site:
        shared = re.search(r"running at (\S+)/", site.output)[1]
        assert "0.0.0.0" not in shared and "127.0.0.1" not in shared
        # The requests stay on loopback, and say that they came by the shared address.
        player = site.person()
        as_shared = {"Host": shared.removeprefix("http://"), "Origin": shared}
        player.submit("/signout/")
        player.pages.headers.update(as_shared)
        signed_in = player.submit("/signin/", username=player.name, password=PASSWORD)
        assert (
            signed_in.status_code == 302 and "secure" not in signed_in.headers["set-cookie"].lower()
        )
        link = player.submit("/challenges/new/", who="link", length=1, clock="none").headers[
            "location"
        ]
        player.pages.headers.clear()
        assert f'value="{shared}{link}"' in player.pages.get(link).text


@pytest.mark.embedded_only
def test_bad_circumstances_each_get_one_clear_line(new_site):
    site = new_site()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_one_line(site.command("serve", "--port", port), f"Port {port} is already in use")
    (site.folder / "file").touch()
    for env, words in [
        (
            {"BGSITE_DATA_DIR": str(site.folder / "file" / "data")},
            "cannot write to the data folder",
        ),
        ({"DATABASE_URL": "mysql://x"}, "DATABASE_URL must be"),
        ({"DATABASE_URL": f"postgresql://127.0.0.1:{port}/x"}, "cannot use the database"),
        ({"REDIS_URL": f"redis://127.0.0.1:{port}"}, "cannot use REDIS_URL"),
        ({"BGSITE_URL": "club.example"}, "BGSITE_URL must be"),
    ]:
        assert_one_line(site.command("serve", "--port", "0", env=env), words)


@pytest.mark.embedded_only
def test_token_prints_a_working_token_alone(site):
    assert_one_line(site.command("token", "newcomer"), "Add --create")
    [token] = site.command("token", "newcomer", "--create").stdout.splitlines()
    me = get(f"{site.url}/api/v1/me/", headers={"Authorization": f"Bearer {token}"}).json()
    assert (me["name"], me["rating"], me["experience"]) == ("newcomer", 1500, 0)
