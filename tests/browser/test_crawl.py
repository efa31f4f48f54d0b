"""The demo site, crawled as a visitor, a player and a director, and then removed."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from analysis.evaluator import engine_installed
from tests.browser.crawler import Crawl
from tests.browser.test_accessibility import AXE
from tests.site.test_access import TABLE, shape
from tests.support.site import PASSWORD, Site

pytestmark = [
    pytest.mark.skipif(not engine_installed(), reason="the demo needs an engine"),
    pytest.mark.skipif(not AXE.exists(), reason="axe is not installed; `npm install` brings it"),
]

# Routes that answer GET, and to which no page of a site should link.
UNLINKED = {
    "/analysis/answer/",
    "/calendars/*/fixtures.ics",
    "/club-imports/*/",
    "/clubs/*/calendar.ics",
    "/clubs/*/club.zip",  # Only its owner has the link, and no reader here owns the demo club.
    "/collections/*/",  # The demo has no collection and no draft. test_studying.py opens these.
    "/collections/*/quiz/",
    "/transcribe/*/",
    "/favicon.ico",
    "/healthz",
    "/manage/sign-up/",
    "/matches/*/report/",
    "/matches/*/tutor/*/",
    "/pictures/*.webp",
    "/ping",
    "/reset/*/*/",
    "/service-worker.js",
    "/setup/*/",
    "/unsubscribe/*/",
    "/waiting/",
}
SIGN_IN_AS_A_STAND_IN = """
from django.test import Client
client = Client()
client.force_login(User.objects.get(username="demo-rowan"))
print(client.cookies["sessionid"].value)
"""
# Only the rules whose faults are grave are run, to save time.
AUDIT = """async () => {
  const isGrave = ({ impact }) => ["serious", "critical"].includes(impact);
  const isUsual = ({ enabled, tags }) => enabled && !tags.includes("experimental");
  const runOnly = axe._audit.rules.filter(isUsual).filter(isGrave).map(({ id }) => id);
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}"""


def kinds_of_page():
    paths = [path for __, __, method, path in TABLE if method == "GET"]
    return {shape(path) for path in paths if not path.startswith("/api/")} - UNLINKED


def rows(site):
    """How many each table has, but for those of visits and of the site's own upkeep."""
    passing = {"accounts_connection", "django_session", "sqlite_sequence"}
    passing |= {"games_heartbeat", "ratings_ledger", "tournaments_availability"}
    with closing(sqlite3.connect(site.folder / "data" / "bgsite.sqlite3")) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
            for (name,) in tables
            if name not in passing
        }


def reader(site, **cookies):
    return SimpleNamespace(
        pages=httpx.Client(base_url=site.url, cookies=cookies, timeout=60, trust_env=False)
    )


def submit(person, path, **fields):
    person.pages.get(path)
    token = person.pages.cookies["csrftoken"]
    assert person.pages.post(path, data=fields | {"csrfmiddlewaretoken": token}).is_redirect


def with_axe(page):
    page.add_init_script(path=AXE)
    return page


def faults_of(page, url, scheme):
    """What is wrong with a page on a phone."""
    faults = []

    def note(message):
        if message.type == "error":
            faults.append(f"console: {message.text}")

    page.on("console", note)
    page.emulate_media(color_scheme=scheme)
    page.goto(url)
    for host, drawn in (("#board", "svg"), ("#swagger-ui", ".opblock-tag")):
        if page.locator(host).count():
            expect(page.locator(f"{host} {drawn}").first).to_be_attached()
    if (width := page.evaluate("document.documentElement.scrollWidth")) > 390:
        faults.append(f"{width} px wide")
    faults += page.evaluate(AUDIT)
    page.remove_listener("console", note)
    return faults


def test_the_crawl_can_fail(board_site, new_page):
    crawl = Crawl(board_site.url)
    crawl.follow("visitor", reader(board_site).pages, ["/nowhere/", "/healthz#top"])
    assert [len(crawl.faults), len(crawl.dangling())] == [1, 1]
    bad = "<meta name=viewport content=width=device-width><button></button>"
    bad += "<p style='width:500px'>Wide<script>console.error('oh')</script>"
    found = faults_of(
        with_axe(new_page(board_site, size="phone")), f"data:text/html,{bad}", "light"
    )
    assert {"console: oh", "button-name at button"} < set(found)
    assert any(fault.endswith("px wide") for fault in found)


def test_every_kind_of_page_is_reached_and_sound_and_the_demo_leaves_no_trace(tmp_path, new_page):
    with Site(tmp_path) as site:
        director = reader(site)
        submit(director, site.setup_link, username="dora", password=PASSWORD)
        before = rows(site)
        site.command("demo", "--friendlies", "1", "--length", "1").check_returncode()
        submit(director, "/manage/demo/", do="include")
        session = site.command("shell", "-v0", "-c", SIGN_IN_AS_A_STAND_IN).stdout.strip()
        people = {
            "director": director,
            "player": reader(site, sessionid=session),
            "visitor": reader(site),
        }

        crawl = Crawl(site.url)
        for role, person in people.items():
            crawl.follow(role, person.pages, ["/"])
        pages = {role: with_axe(new_page(site, person, "phone")) for role, person in people.items()}
        for number, (role, url) in enumerate(crawl.pages):
            page, scheme = pages[role], ("light", "dark")[number % 2]
            crawl.faults += [f"{role}, {scheme}: {url}: {f}" for f in faults_of(page, url, scheme)]
            # Scripts add links of their own.
            links = page.evaluate("[...document.links].map((link) => link.href)")
            crawl.follow(role, people[role].pages, links, url)
        unreached = kinds_of_page() - set(map(shape, crawl.routes))
        faults = [*crawl.faults, *crawl.dangling(), *(f"{kind}: not reached" for kind in unreached)]
        assert not faults, "\n".join(faults)

        for page in pages.values():
            page.close()
        assert "all agree" in site.command("check_data").stdout
        submit(director, "/manage/demo/", do="remove")
        assert rows(site) == before
        assert "all agree" in site.command("check_data").stdout
