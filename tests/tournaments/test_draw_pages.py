"""What an event's page leads with."""

import re

from tests.tournaments.desk import call, in_days
from tournaments.models import Tournament
from tournaments.presenting import Draw, layouts
from tournaments.presenting.crosstables import crosstables


def test_forty_players_are_one_bracket_with_the_table_a_tap_away(event, client_of):
    desk, client = event("knockout", [f"P{n}" for n in range(40)]), client_of(None)
    page = client.get(f"/tournaments/{desk.id}/").text
    assert page.count('<svg class="bracket') == 1 and "<table" not in page
    assert client.get(f"/tournaments/{desk.id}/standings/").text.count("<tr data-of") == 40
    assert client.get(f"/tournaments/{desk.id}/?page=1").url.endswith("standings/?page=1#standings")


def test_a_finished_event_leads_with_its_podium(event, client_of):
    desk = event("knockout", list("ABCD")).finish()
    page = client_of(None).get(f"/tournaments/{desk.id}/").text
    places = re.findall(r"<dt>\s*(.+?)\s*</dt>\s*<dd>\s*(.+?)\s*</dd>", page)
    assert places == [("Champion", "A"), ("Runner-up", "B"), ("Third place", "C, D")]


def test_a_division_is_a_crosstable_with_its_zones(club, director, api_of):
    api, names = api_of(director), list("ABCDEFGHI")
    body = {"guests": names, "division_size": 3, "mode": "over_the_board", "deadline": in_days(9)}
    league = call(api, "leagues/", club=club.slug, name="L", **body)
    call(api, f"leagues/{league['id']}/start/")
    middle = Tournament.objects.get(division=2)
    pairing = middle.pairings.first()
    call(api, f"pairings/{pairing.pk}/result/", winner=str(pairing.second), score=[7, 2])
    zones = []
    for division in Tournament.objects.order_by("division"):
        [table] = crosstables(Draw(division))
        zones.append([line.zone for line in table.lines])
        if division == middle:
            cells = [
                [(c.text, c.look) for each in line.cells for c in each or ()]
                for line in table.lines
            ]
            assert ("7–2", "won") in cells[0] and ("2–7", "lost") in [*cells[1], *cells[2]]
    assert zones == [["", "", "down"], ["up", "", "down"], ["up", "", ""]]


def test_the_wall_says_who_has_the_bye(event, client_of):
    for format_, resting in (("swiss", "C"), ("knockout", "A"), ("round_robin", "A")):
        desk = event(format_, list("ABC"))
        assert list(map(str, layouts.resting(Draw(desk.model)))) == [resting]
        assert f"{resting} has a bye." in client_of(None).get(f"/tournaments/{desk.id}/wall/").text
