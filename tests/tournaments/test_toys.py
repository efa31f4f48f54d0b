"""A new format, ruling or notice is one module, and no other file changes."""

import sys
from importlib import import_module, reload
from pathlib import Path

import pytest
from django.urls import clear_url_caches

from activity import services as activity
from activity.notices import KINDS
from common.modules import import_all
from tests.tournaments.desk import call
from tests.tournaments.outputs import form, honours, inbox, page
from tests.tournaments.test_pages import as_shown
from tournaments import rulings
from tournaments.draws import FORMATS, formats
from tournaments.models import Tournament
from tournaments.subjects import PAIRING

pytestmark = pytest.mark.embedded_only
TOYS = Path(__file__).parents[1] / "toys"


def start_again():
    """What a process does as it starts."""
    import_all(formats), import_all(rulings)
    for name in ("tournaments.api.urls", "bgsite.urls"):
        reload(import_module(name))
    clear_url_caches()


@pytest.fixture(autouse=True)
def toys(audited):
    """As if the toys' files lay in the packages of formats and rulings."""
    tables = [(table, dict(table)) for table in (FORMATS, PAIRING.actions, KINDS)]
    formats.__path__.append(str(TOYS / "formats"))
    rulings.__path__.append(str(TOYS / "rulings"))
    start_again()
    yield
    Tournament.objects.filter(format="gauntlet").update(status="cancelled")
    formats.__path__.pop(), rulings.__path__.pop()
    for name in (f"{formats.__name__}.gauntlet", f"{rulings.__name__}.toss", "tests.toys.birthday"):
        sys.modules.pop(name, None)
    for table, before in tables:
        table.clear(), table.update(before)
    start_again()


def test_a_format_is_one_module(event, api_of, client_of, director, club):
    client, path = client_of(director), f"/clubs/{club.slug}/tournaments/new/"
    shown = client.get(path)
    assert 'data-when="format=gauntlet"' in shown.text and "meets the next few" in shown.text
    client.post(path, as_shown(shown) | {"name": "Toy", "format": "gauntlet", "challengers": 4})
    assert Tournament.objects.get().spec.challengers == 4
    call(
        api_of(director),
        "tournaments/",
        400,
        club=club.slug,
        name="Toy",
        format="gauntlet",
        challengers=10,
    )

    desk = event("gauntlet", "ABCD", challengers=2)
    assert (desk.state["challengers"], desk.live) == (2, [("A", "B")])
    assert desk.pairing("A", "C")["waits_for"] == ["A"]
    for name in ("", "console/", "wall/", "sheet/", "settings/"):
        assert "Gauntlet" in client.get(f"/tournaments/{desk.id}/{name}").text
    assert honours(page(desk.finish()))["Champion"] == ["A"]


def test_a_ruling_is_one_module(event, client_of, api_of, director, ann, bob, cyd):
    desk, client = event("knockout", [ann, bob, cyd], mode="over_the_board"), client_of(director)
    path = f"/pairings/{desk.pairing(bob, cyd)['id']}/"
    action, fields = form(client.get(path).text, "Toss a coin")
    client.post(action, fields | {"loser": "cyd", "throws": 3, "reason": "Closing time"})
    assert desk.log[0] == ("cyd lost bob – cyd on 3 throws of a coin.", "Closing time")
    assert "Closing time" in inbox(cyd)[0]
    assert "Toss a coin" not in client.get(path).text

    desk.rule([ann, bob], "toss", 403, api_of(ann), loser="bob", throws=1)
    desk.rule([ann, bob], "toss", 400, loser="bob", throws=6)
    assert desk.rule([ann, bob], "toss", loser="bob", throws=1)["winner"] == "ann"


def test_a_notice_is_one_module(client_of, api_of, director, club, ann):
    birthday = import_module("tests.toys.birthday").Birthday
    for age in (39, 40):
        activity.record(birthday(subject=club, player=ann, age=age))
    line = "ann is 40 today. There is cake at The Anchor Point."
    (told,) = call(api_of(director), "me/notifications/", method="get")["results"]
    assert (told["kind"], told["text"], told["url"]) == (
        "toy.birthday",
        line,
        club.get_absolute_url(),
    )
    assert line in client_of(director).get("/inbox/").text
