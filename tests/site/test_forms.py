"""Every form on the site, found by crawling, is sent twice and from a stale page."""

from collections import Counter
from contextlib import contextmanager
from copy import deepcopy
from urllib.parse import urlsplit

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.urls import resolve

from analysis.evaluator import engine_installed
from tests.site.pages import Page
from tests.site.test_access import TABLE, clients_of, filled
from tests.site.world import World
from tournaments import services as tournaments
from tournaments.models import Tournament

pytestmark = [
    pytest.mark.embedded_only,
    pytest.mark.skipif(not engine_installed(), reason="the pages of reports need an engine"),
]

BOOKKEEPING = {"django_session", "common_submission", "sqlite_sequence"}
# Those who take part in events see something else on each event's pages.
PAGES_OF_A_KIND = {"A": 4, "D": 4, "P": 3, "M": 3}
# These ask for the same thing whatever has happened since, though the page may stop offering them.
ALWAYS_MEANT = ("/announcements/", "/bots/", "/language/", "everybody", "make moderator")
# So does a result that agrees with the report which the page showed, and which still stands.
REPORTED = {"winner": "member"}


def stored():
    with connection.cursor() as cursor:
        tables = set(connection.introspection.table_names(cursor)) - BOOKKEEPING
        rows = {table: cursor.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
    # An event gets a new stamp whenever it has been locked.
    columns = [field.attname for field in Tournament._meta.fields if field.name != "stamp"]
    return rows | {
        Tournament._meta.db_table: list(Tournament.objects.order_by("pk").values_list(*columns))
    }


def changes_since(before):
    return sorted(table for table, rows in stored().items() if rows != before[table])


@contextmanager
def undone(client):
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


def read(client, url):
    response = client.get(url)
    is_page = response.status_code == 200 and response["Content-Type"].startswith("text/html")
    return Page(url, response.text if is_page else "")


def kind_of(url):
    """The route, with its action if it has several."""
    found = resolve(urlsplit(url).path)
    return found.route.replace("<slug:name>", str(found.kwargs.get("name")))


def crawl(client, urls, most):
    seen, counts = set(), Counter()
    for url in urls:
        path = urlsplit(url).path
        if path in seen or path.startswith(("/api/", "/learn/", "/static/")) or "." in path:
            continue
        seen.add(path)
        counts[kind_of(url)] += 1
        if counts[kind_of(url)] <= most:
            page = read(client, url)
            urls += page.links
            yield page


def carry_out(client, button):
    """Press a button, and go ahead if the site asks first. Gives the last one that was pressed."""
    response = button.press(client)
    assert response.status_code < 500, button.action
    if response.status_code == 200:
        for further in Page(button.action, response.text).buttons:
            if further.sends.keys() & {"confirm", "store"} and further.sends != button.sends:
                return carry_out(client, further)
    return button


def events_in_a_room(world):
    """One that takes entries, and one in which a result has been reported."""
    director, player, member = (world.people[key] for key in "DPM")
    for name in ("Coming", "Running"):
        terms = {"format": "swiss", "mode": "over_the_board", "calls_busy_players": True}
        event = tournaments.create_tournament(director, world.club, name=name, **terms)
        for person in (player, member):
            tournaments.enter(person, event)
        yield event.get_absolute_url()
    tournaments.start(director, event)
    pairing = event.pairings.get()
    client = clients_of(world)["M"]
    page = read(client, pairing.get_absolute_url())
    next(button for button in page.buttons if button.sends == REPORTED).press(client)
    yield pairing.get_absolute_url()


@pytest.fixture
def buttons(db):
    """Each button on the site, with its page and a client of somebody who is shown it."""
    world = World()
    rooms = list(events_in_a_room(world))
    found = {}
    for role, client in clients_of(world).items():
        listed = [path for who, __, method, path in TABLE if method == "GET" and role in who]
        urls = [*rooms, *(filled(path, world) for path in listed)]
        for page in crawl(client, urls, PAGES_OF_A_KIND.get(role, 1)):
            for button in page.buttons:
                choice = [(k, v) if k in ("do", "change") else k for k, v in button.sends.items()]
                kind = kind_of(button.action), *choice, *button.form.values
                found.setdefault((kind, button.action), (client, page, button))
    return found.values()


def faults_when_sent_twice(client, button):
    before = stored()
    button.press(client)
    if changes := changes_since(before):
        yield f"{button.action} {button.sends}, sent twice, changes {changes}"


def faults_of_the_stale_page(client, stale):
    """A button that the page would no longer offer is not what its reader means any more."""
    offered = {button.meaning for button in read(client, stale.url).buttons}
    before = stored()
    for button in stale.buttons:
        meant = any(word in str(button.meaning) for word in ALWAYS_MEANT)
        if not (meant or button.sends == REPORTED or button.meaning in offered):
            with undone(client):
                assert button.press(client, form_key="another tab").status_code < 500
                if changes := changes_since(before):
                    yield f"{button.action} {button.sends}, from a stale page, changes {changes}"


def faults_of_hidden_fields(client, button):
    if nonsense := dict.fromkeys(button.form.out_of_sight(), "-9"):
        with undone(client):
            if button.press(client, **nonsense).status_code != 302:
                yield f"{button.action} is held up by one of {list(nonsense)}"


def test_no_form_does_anything_that_its_sender_did_not_mean(buttons):
    faults, effective, at_first = [], set(), stored()
    for client, page, button in buttons:
        faults += faults_of_hidden_fields(client, button)
        with undone(client):
            pressed = carry_out(client, button)
            if not changes_since(at_first):
                continue
            effective.add(kind_of(button.action))
            cache.clear()  # As when the second copy comes much later.
            found = [
                *faults_of_the_stale_page(client, page),
                *faults_when_sent_twice(client, pressed),
            ]
            faults += (f"After {button.action} {button.sends}: {fault}" for fault in found)
    assert not faults, "\n".join(faults)
    assert {"challenges/new/", "settings/tokens/"} < effective and len(effective) > 45, effective
