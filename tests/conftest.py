import gc
import os
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connection
from hypothesis import HealthCheck, settings
from rest_framework.test import APIClient

from accounts import services as accounts
from common.call_stack import with_room
from tests.support import migrated, statements
from tests.support.services import Certificate, Missing, program
from tests.support.site import PASSWORD, Site

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Engines run at a low priority, so one test would starve another's unless all run at the lowest.
os.nice(19)
gc.set_threshold(50_000, 20, 100)

SCALED = "BGSITE_TEST_POSTGRES" in os.environ
# The address bar's hidden pages cost two seconds a window. The flag replaces Playwright's own list.
CHROMIUM_OPTIONS = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,InitialWebUI,PaintHolding,RenderDocument,Translate,MediaRouter,"
    "HttpsUpgrades",
]
FIREFOX_PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    "layout.frame_rate": 30,
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
}
SIZES = {"desktop": (1440, 900), "phone": (390, 844), "landscape": (844, 390)}
SERVERS = {"transactional_db", "site", "own_site", "new_site"}
# These go first, so that no long test is left to run alone at the end.
SLOWEST_FILES = {"test_crawl.py", "test_faults.py", "test_schema.py", "test_upgrade.py"}
SLOW_FOLDERS = {"browser", "live", "site", "upgrade"}
MIDDLING_FOLDERS = {"analysis", "learn", "tournaments"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only tests that need no database")


def pytest_collection_modifyitems(config, items):
    if SCALED:
        items[:] = filter(depends_on_the_setup, items)
        spare = statements.needless(filter(only_sends_sql, items))
        items[:] = [item for item in items if item not in spare]
    else:
        items[:] = [item for item in items if not item.get_closest_marker("scaled_only")]
    items.sort(key=lambda item: item.path.parent.name not in MIDDLING_FOLDERS)
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)
    items.sort(key=lambda item: item.path.name not in SLOWEST_FILES)
    if config.getoption("quick"):
        items[:] = filter(is_quick, items)


def uses_database(item):
    return (SERVERS | {"db"}) & set(item.fixturenames) or item.get_closest_marker("django_db")


def depends_on_the_setup(item):
    if item.get_closest_marker("embedded_only"):
        return False
    if item.get_closest_marker("scaled_only"):
        return True
    if "browser" in item.fixturenames:
        return item.get_closest_marker("both_setups")
    return uses_database(item)


def only_sends_sql(item):
    """Rather than race for locks, run servers or depend on how a database compares values."""
    marked = item.get_closest_marker("both_setups") or item.get_closest_marker("scaled_only")
    return not (marked or SERVERS & set(item.fixturenames))


def is_quick(item):
    programs = {"browser", "chromium", "tmp_path_factory"} & set(item.fixturenames)
    return not (programs or uses_database(item) or item.get_closest_marker("skipif"))


def pytest_runtest_protocol(item, nextitem):
    runner = item.config.pluginmanager.get_plugin("runner")
    return with_room(runner.pytest_runtest_protocol, item, nextitem)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    with nullcontext() if SCALED or not uses_database(item) else statements.noted(item):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI runs every test, but this one was skipped: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """Hands pytest-django a database that is migrated already."""
    name = connection.settings_dict["TEST"]["NAME"]
    if SCALED:
        migrated.copy_to_postgres(os.environ["BGSITE_TEST_POSTGRES"], name)
    else:
        migrated.copy_to_file(name)
    return True


@pytest.fixture(scope="session")
def test_data():
    """The folder of reference data, which is kept outside the project."""
    if not os.environ.get("BGSITE_TEST_DATA"):
        pytest.skip("BGSITE_TEST_DATA does not name the folder of reference data")
    return Path(os.environ["BGSITE_TEST_DATA"])


@pytest.fixture
def person(db):
    """Makes a player with an account."""
    return lambda name: accounts.sign_up(name, PASSWORD)


@pytest.fixture
def ann(person):
    return person("ann")


@pytest.fixture
def bob(person):
    return person("bob")


@pytest.fixture
def cyd(person):
    return person("cyd")


@pytest.fixture
def client_of(db):
    """Makes a client for pages and the API that is signed in as a player, or for None is not."""

    def make(player):
        client = APIClient()
        client.default_format = "multipart"
        if player:
            client.force_login(player.user)
        return client

    return make


@pytest.fixture
def api_of(db):
    """Makes an API client with a player's token, or for None without one."""

    def make(player):
        client = APIClient()
        if player:
            client.credentials(HTTP_AUTHORIZATION=f"Bearer {accounts.create_token(player)}")
        return client

    return make


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    """`with committed():` runs what waits for the commit, though the test's never comes."""
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A running site that tests share, so each brings players of its own."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def own_site(tmp_path):
    """A running site for one test, which may stop it, restart it or rely on its being empty."""
    with Site(tmp_path) as running:
        yield running


@pytest.fixture
def new_site(tmp_path_factory):
    """Makes a `Site` that has not been started."""
    return lambda *options, **more: Site(tmp_path_factory.mktemp("site"), *options, **more)


@pytest.fixture(scope="session")
def tls(tmp_path_factory):
    """A `Certificate` for the tests' own servers."""
    try:
        return Certificate(tmp_path_factory.mktemp("tls"))
    except Missing as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def chromium():
    """The whole browser's program."""
    try:
        return program(
            os.environ.get("BGSITE_TEST_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
        )
    except Missing as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(chromium, playwright):
    # The same engine without the browser around it takes half the CPU.
    if "BGSITE_TEST_CHROMIUM" not in os.environ:
        chromium = shutil.which("chromium-headless-shell") or chromium
    return playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS)


@pytest.fixture
def firefox(playwright):
    """Firefox as it is shipped, driven through WebDriver BiDi."""
    try:
        path = program("firefox-esr", "firefox")
    except Missing as missing:
        pytest.skip(str(missing))
    running = playwright.firefox.launch(
        channel="moz-firefox", executable_path=path, firefox_user_prefs=FIREFOX_PREFERENCES
    )
    yield running
    running.close()


@pytest.fixture
def browser_name():
    """A test that also runs in Firefox takes this as a parameter."""
    return "chromium"


@pytest.fixture
def new_page(request, browser, browser_name):
    """Makes a page in a browser of its own, signed in if given a `Person`.

    The test fails if a script on it throws. Other options are those of Playwright's contexts.
    """
    in_firefox = browser_name == "firefox"
    browser = request.getfixturevalue("firefox") if in_firefox else browser
    contexts, errors = [], []

    def make(site, person=None, size="desktop", **options):
        width, height = SIZES[size]
        options.setdefault("reduced_motion", "reduce")
        options.setdefault("has_touch", size != "desktop" and not in_firefox)
        options.setdefault("base_url", site.url)
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.on(
            "weberror", lambda error: errors.append(error.error.stack or error.error.message)
        )
        if person:
            cookies = person.pages.cookies.items()
            url = options["base_url"]
            context.add_cookies(
                [{"name": name, "value": value, "url": url} for name, value in cookies]
            )
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def rate_limits(settings):
    """Turns the limits on, with nothing counted yet."""
    settings.RATE_LIMITS = True
    cache.clear()
