"""The pages, as forms and links. The browser tests cover how they look and update."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from accounts.models import Player
from clubs import services as clubs
from moderation import services as moderation
from tests.tournaments.desk import ENDING_FORMATS, call
from tournaments.models import League, Pairing, Race, Tournament
from tournaments.presets import PRESETS
from tournaments.settings import settings_of

pytestmark = pytest.mark.embedded_only


def text(response):
    assert response.status_code == 200
    return response.content.decode()


def as_shown(response):
    """What a browser would send from the settings form, left as it came."""
    form = response.context["form"]
    fields = [*form, *form.rules.management_form, *(f for rule in form.rules for f in rule)]
    values = {
        f.html_name: f.field.widget.format_value(f.value())
        if f.widget_type == "moment"
        else f.value()
        for f in fields
    }
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


@pytest.mark.parametrize("format_", ENDING_FORMATS)
def test_every_page_of_an_event_shows_its_players_at_each_stage(
    event, client_of, director, format_
):
    desk, client = event(format_, mode="over_the_board"), client_of(director)
    for name in ("Ada", "Ben", "Cal"):
        desk.add(name)
    for step in (lambda: None, lambda: desk.do("start"), desk.finish):
        step()
        for page in ("", "console/", "wall/", "sheet/"):
            assert "Ada" in text(client.get(f"/tournaments/{desk.id}/{page}", follow=True))
    state = desk.state
    assert "Champion" in text(client_of(None).get(f"/tournaments/{desk.id}/"))
    assert "Correct the result" in text(
        client.get(f"/pairings/{desk.pairing('Ada', 'Ben')['id']}/")
    )
    assert "Disqualify" in text(client.get(f"/entries/{state['entries'][0]['id']}/"))
    assert state["draw_seed"] in text(client.get(f"/tournaments/{desk.id}/log/"))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_needs_only_to_be_sent(client_of, director, club, preset):
    client, path = client_of(director), f"/clubs/{club.slug}/tournaments/new/"
    client.post(path, as_shown(client.get(path, {"preset": preset})))
    made = Tournament.objects.get()
    assert {name: settings_of(made)[name] for name in PRESETS[preset].settings} == PRESETS[
        preset
    ].settings


def test_last_weeks_event_is_copied_a_week_on(event, client_of, director, club):
    rules = [{"flight": "main", "round": 20, "best_of": 3}]
    desk = event(
        "swiss", starts_at="2099-01-05T19:30:00Z", round_rules=rules, tie_breaks=["beaten"]
    )
    client, path = client_of(director), f"/clubs/{club.slug}/tournaments/new/"
    path += f"?copy={desk.id}"
    client.post(path, as_shown(client.get(path)))
    copy = Tournament.objects.exclude(pk=desk.id).get()
    assert (copy.starts_at.day, copy.round_rules, copy.tie_breaks) == (12, rules, ["beaten"])


def test_the_settings_of_a_running_event_save_only_what_changed(event, client_of, director):
    desk, client = event("swiss", "ABCD"), client_of(director)
    path = f"/tournaments/{desk.id}/settings/"
    client.post(path, as_shown(client.get(path)) | {"rounds": 3})
    assert (desk.state["rounds"], desk.log[0][0]) == (3, "Changed: rounds.")


def test_a_typed_name_means_a_member_first_and_in_a_room_a_guest_last(
    event, client_of, director, club, ann, bob
):
    clubs.add_guest(club, "Bob")
    room, online, client = event(mode="over_the_board"), event(), client_of(director)
    for name in ("ann", "bob", "Newcomer"):
        client.post(f"/tournaments/{room.id}/add/", {"who": name})
    assert [entry["guest"] for entry in room.state["entries"]] == [False, True, True]
    page = text(client.post(f"/tournaments/{online.id}/add/", {"who": "Typo"}, follow=True))
    assert "There is no player called Typo" in page
    assert 'value="Typo"' in page


def test_a_refused_ruling_keeps_what_was_typed(event, client_of, director):
    desk = event("knockout", "ABC")
    typed = {"who": "A", "reason": "Came by bus", "back": f"/tournaments/{desk.id}/console/"}
    page = text(
        client_of(director).post(f"/tournaments/{desk.id}/do/latecomers/", typed, follow=True)
    )
    assert "already in this tournament" in page
    assert 'value="Came by bus"' in page


def test_only_directors_are_offered_rulings(event, client_of, ann, bob):
    desk, client = event("knockout", [ann, bob], mode="over_the_board"), client_of(ann)
    page = text(client.get(f"/pairings/{desk.pairing(ann)['id']}/"))
    assert ("ann won" in page, "Forfeit" in page) == (True, False)
    assert client.get(f"/tournaments/{desk.id}/console/").status_code == 403


def test_home_lists_my_events_and_a_profile_my_places(event, client_of, ann, bob):
    desk = event("knockout", [ann, bob])
    assert "Your tournaments" in text(client_of(ann).get("/"))
    desk.beat(bob, ann)
    assert "2nd of 2" in text(client_of(None).get("/players/ann/"))


def test_an_uploaded_file_is_previewed_and_then_stored(client_of, director, club):
    client, path = client_of(director), f"/clubs/{club.slug}/import/results/"
    upload = SimpleUploadedFile(
        "old.csv", "Date;Winner;Loser;Length\n03/04/2025;Zoé;Ben;5".encode("cp1252")
    )
    question = text(client.post(path, {"upload": upload}))
    assert "3 April 2025" in question
    carried = {"file": re.search(r'name="file" value="(.*?)"', question)[1], "answer:dates": "dmy"}
    assert "new guest Zoé, Ben" in text(client.post(path, carried))
    assert not club.results.exists()
    assert "3 Apr 2025" in text(client.post(path, carried | {"store": "1"}, follow=True))
    assert "Beat" in text(client.get(f"/guests/{club.results.get().winner_id}/"))


def test_a_league_and_a_race_are_made_from_the_pages(event, client_of, director, club):
    event("knockout", "ABCD").finish()
    client, players = client_of(director), list(club.memberships.values_list("player", flat=True))
    league = {
        "name": "Winter",
        "mode": "online",
        "match_length": 7,
        "division_size": 3,
        "promoted": 1,
    }
    client.post(
        f"/clubs/{club.slug}/leagues/new/",
        league | {"deadline": "2099-01-01T22:00", "players": players},
    )
    path = League.objects.get().get_absolute_url()
    client.post(f"{path}do/start/")
    for pairing in Pairing.objects.filter(state="ready"):
        client.post(f"/pairings/{pairing.pk}/do/result/", {"winner": str(pairing.first)})
    page = text(client.get(path))
    assert (page.count("↑"), page.count("↓")) == (1, 1)
    race = {
        "name": "Race",
        "starts_on": "2000-01-01",
        "ends_on": "2099-01-01",
        "entry_points": 0,
        "win_points": 0,
    }
    page = text(
        client.post(
            f"/clubs/{club.slug}/races/new/", race | {"place_points": "9, 4 1"}, follow=True
        )
    )
    assert (Race.objects.get().place_points, "<strong>0.50</strong>" in page) == ([9, 4, 1], True)


def test_the_settings_form_does_not_silently_undo_a_later_change(event, client_of, director):
    desk, client = event("swiss"), client_of(director)
    path = f"/tournaments/{desk.id}/settings/"
    opened = client.get(path)
    stale = as_shown(opened) | {"version": opened.context["version"], "name": "Gala"}
    call(desk.api, f"tournaments/{desk.id}/", method="patch", match_length=9)
    refused = client.post(path, stale)
    assert "will set: name, match length" in refused.text and 'value="Gala"' in refused.text
    assert desk.state["match_length"] == 9
    client.post(path, stale | {"version": refused.context["version"], "match_length": 9})
    assert desk.state["name"] == "Gala"


def test_a_director_adds_every_member_at_once_and_sees_the_event_at_home(
    event, client_of, club, director, ann, bob
):
    desk, client = event(mode="over_the_board"), client_of(director)
    assert "Club night" in client.get("/").text
    client.post(f"/clubs/{club.slug}/members/", {"player": "Gil", "as_guest": "1"})
    clubs.join(club, ann), clubs.join(club, bob)
    moderation.block(bob, director)
    desk.add(ann)
    client.post(f"/tournaments/{desk.id}/add/", {"everybody": "1"})
    assert sorted(entry["player"] for entry in desk.state["entries"]) == ["Gil", "ann", "dora"]


def test_a_club_can_be_deleted_until_it_has_matches(event, client_of, club, director):
    desk, client, path = event("knockout", "AB"), client_of(director), f"/clubs/{club.slug}/delete/"
    with transaction.atomic():
        assert "has been deleted" in client.post(path, follow=True).text
        assert not Player.objects.filter(kind="guest").exists()
        transaction.set_rollback(True)
    desk.beat("A", "B", score=[5, 2])
    assert "Make it private instead" in client.post(path, follow=True).text
    assert "A won" in client.get(desk.match("A", "B").get_absolute_url()).text
