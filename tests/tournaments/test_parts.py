"""What is worked out once for all of an event's readers, and when it is worked out again."""

import gc
import re
import weakref

import pytest

from accounts import registry
from accounts.models import Picture
from clubs.services import create_club
from tournaments.models import Pairing, Tournament
from tournaments.presenting import Draw, card_of, layouts
from tournaments.views import parts as views
from tournaments.views.parts import EventParts

from .desk import call


def stamps(desk, *names):
    source = EventParts.find(desk.id)
    return {name: source.part(name).stamp for name in names}


def changed_by(action, desk, *names):
    before = stamps(desk, *names)
    action()
    return [name for name, stamp in stamps(desk, *names).items() if stamp != before[name]]


def test_a_result_changes_the_parts_of_its_own_players_only(event, person):
    a, b, c, d = players = [person(f"player{n}") for n in range(4)]
    desk = event("swiss", players, mode="over_the_board")
    winner, loser = desk.live[0]
    own = [f"next?id={each.pk}" for each in players if each.name in (winner, loser)]
    other_pairing = f"pairing?id={desk.pairing_id(desk.live[1])}"
    pairing = f"pairing?id={desk.pairing_id((winner, loser))}"
    watched = ["draw", "notices", "start", pairing, other_pairing]
    watched += [f"next?id={each.pk}" for each in (a, b, c, d)]
    assert changed_by(lambda: desk.beat(winner, loser), desk, *watched) == ["draw", pairing, *own]


def test_a_match_that_begins_changes_the_draw(event, ann, bob):
    desk = event("knockout", [ann, bob])
    own = f"next?id={ann.pk}"
    assert changed_by(lambda: desk.begin(ann, bob), desk, "draw", "log", own) == ["draw", own]


def test_a_deleted_name_leaves_a_draw_that_was_rendered_with_it(event, person, client):
    gone = person("Zebedee")
    desk = event("knockout", [gone, "Ada"], mode="over_the_board").finish()
    assert "Zebedee" in client.get(f"/tournaments/{desk.id}/").text
    registry.delete_account(gone)
    assert "Zebedee" not in client.get(f"/tournaments/{desk.id}/").text


def test_a_new_picture_reaches_a_table_that_was_rendered_without_it(event, ann, client):
    desk = event("swiss", [ann, "Ada"], mode="over_the_board").finish()
    assert "/pictures/" not in client.get(f"/tournaments/{desk.id}/").text
    ann.picture = Picture.objects.create()
    ann.save()
    assert f"/pictures/{ann.picture_id}" in client.get(f"/tournaments/{desk.id}/").text


def test_a_shared_part_is_the_same_whoever_reads_it(event, ann, bob, client, client_of):
    desk = event("round_robin", [ann, bob, "Ada"], mode="over_the_board")
    for page in ("", "log/", "wall/"):
        read = [c.get(f"/tournaments/{desk.id}/{page}").text for c in (client, client_of(ann))]
        found = [re.findall(r'id="\w+-part"[^>]* data-stamp="(\w+)"', text) for text in read]
        assert found[0] == found[1] != []


@pytest.mark.parametrize("format_", ["knockout", "round_robin", "swiss", "groups"])
def test_an_entrants_own_parts_come_alone_as_the_page_has_them(format_, event, ann, client_of):
    desk = event(format_, [ann, *"BCDEFGH"])
    for __ in range(2):
        whole, alone = (
            re.sub(r'value="\w{32,}"|\s', "", client_of(ann).get(address).text)
            for address in (f"/tournaments/{desk.id}/", f"/tournaments/{desk.id}/?only=mine")
        )
        own_match, links = alone.split('<divid="own-links"')
        assert "Yournextmatch" in own_match or format_ == "swiss"
        assert own_match in whole and links in whole
        assert "draw-part" not in alone
        desk.beat(*desk.live[0])


def test_a_private_event_is_read_by_whoever_may_open_its_page(event, club, director, bob, person):
    desk, stranger = event("knockout", [bob, "Ada"], mode="over_the_board"), person("stranger")
    create_club(stranger, "Another")
    everybody = {None: None} | {each.pk: each for each in (director, bob, stranger)}
    for private in (False, True):
        club.private, club.joining = private, "request"
        club.save()
        may = {pk for pk, each in everybody.items() if Tournament.objects.visible_to(each)}
        assert EventParts.find(desk.id).readers(set(everybody)) == may
    assert may == {director.pk, bob.pk}


@pytest.mark.parametrize("name", ["", "nothing", "draw?page=x&round=-1", "next?id=²", "entry"])
def test_a_part_that_makes_no_sense_has_a_stamp(event, name):
    assert stamps(event("round_robin", ["Ada", "Ben"]), name)[name]
    assert stamps(event("round_robin"), name)[name]


@pytest.mark.parametrize("page", ["", "console/", "wall/", "sheet/"])
def test_a_page_leaves_nothing_for_the_garbage_collector(
    event, director, client_of, monkeypatch, page
):
    desk, made = event("groups", [f"Guest {n}" for n in range(8)]), []

    class Watched(Draw):
        def __init__(self, tournament):
            super().__init__(tournament)
            made.append(weakref.ref(self))

    monkeypatch.setattr(views, "Draw", Watched)
    # The test client would keep each template's context.
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *a, **k: None)
    gc.disable()
    try:
        assert client_of(director).get(f"/tournaments/{desk.id}/{page}").status_code == 200
        assert [each() for each in made] == [None]
    finally:
        gc.enable()


def test_a_long_table_is_paged_and_a_player_can_find_their_page(event, bob, client_of, monkeypatch):
    monkeypatch.setattr(layouts, "TABLE_ROWS", 2)
    desk = event("round_robin", ["Ada", "Ben", "Cy", "Di", bob], mode="over_the_board")
    for other in desk.live:
        desk.beat(*other)
    url, reader = f"/tournaments/{desk.id}/", client_of(bob)

    def rows(query):
        page = reader.get(url + (query or "standings/"), follow=True).text
        return re.findall(r'(?s)<a class="player faced" href="/entries/\d+/">.*?<bdi>(\w+)', page)

    assert [*rows(""), *rows("?page=2"), *rows("?page=3")] == list(desk.places)
    assert "bob" in rows("?page=mine") != rows("")
    assert rows("?page=4") == []


@pytest.mark.parametrize("format_", ["consolation", "swiss", "round_robin", "groups"])
def test_one_pairing_read_alone_is_as_the_whole_draw_has_it(event, format_):
    desk = event(format_, [f"Guest {n}" for n in range(7)], mode="over_the_board")
    desk.beat(*desk.live[0], score=[5, 2])
    desk.entry(desk.live[0][0], "withdraw", confirm=True)
    desk.beat(*desk.live[0])
    for whole in desk.state["pairings"]:
        assert call(desk.api, f"pairings/{whole['id']}/", method="get") == whole
    played = Pairing.objects.filter(state="played").last()
    assert len(card_of(played).seen.rows) == 1


def test_a_nackgammon_event_plays_nackgammon(event, ann, bob, client):
    desk = event("knockout", [ann, bob], variant="nackgammon")
    assert desk.state["variant"] == desk.match(ann, bob).variant == "nackgammon"
    assert "Nackgammon" in client.get(f"/tournaments/{desk.id}/").text
    call(desk.api, f"tournaments/{desk.id}/", 409, method="patch", variant="standard")
    desk.finish()
    assert event("knockout", [ann, bob]).match(ann, bob).variant == "standard"
