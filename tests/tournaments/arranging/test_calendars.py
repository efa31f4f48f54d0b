"""The feeds, as read by vobject, which shares no code with the library that writes them."""

from datetime import date

import vobject

from tests.tournaments.arranging.weeks import at
from tests.tournaments.desk import call


def events_at(client, address):
    response = client.get(address)
    assert response["Content-Type"].startswith("text/calendar")
    return vobject.readOne(response.text, validate=True).contents.get("vevent", [])


def test_a_personal_feed_follows_every_change_of_a_match(
    cup, arrange, clock, api_of, client, ann, bob
):
    address, seen = call(api_of(ann), "me/", method="get")["calendar"], []
    changes = (
        lambda: None,
        lambda: arrange(cup, ann, bob, 2),
        lambda: arrange(cup, bob, ann, 3),
        lambda: clock.to(4),
        lambda: cup.rule([ann], "extend"),
    )
    for change in changes:
        change()
        [entry] = events_at(client, address)
        seen.append((entry.uid.value, int(entry.sequence.value), entry.dtstart.value))
    uids, sequences, starts = zip(*seen, strict=True)
    assert starts == (date(2031, 3, 24), at(2), at(3), date(2031, 3, 24), date(2031, 3, 27))
    assert len(set(uids)) == 1 and list(sequences) == sorted(set(sequences))
    arrange(cup, ann, bob, 5)
    assert "DTSTART:20310322T190000Z" in client.get(address).text
    cup.beat(ann, bob)
    assert events_at(client, address) == []


def test_a_new_address_shuts_out_the_old_and_none_can_be_made_up(api_of, client, ann, bob):
    old = call(api_of(ann), "me/", method="get")["calendar"]
    new = call(api_of(ann), "me/new-calendar/")["calendar"]
    forged = new.replace(f"/{ann.pk}-1.", f"/{bob.pk}-0.")
    assert [client.get(each).status_code for each in (old, new, forged)] == [404, 200, 404]


def test_a_clubs_feed_has_the_last_day_of_each_round(event, club, client):
    name = "Coupe d’été; hiver, \\ " + "é" * 60
    event("knockout", "ABCD", days_per_round=7, name=name, description="One\nEND:VEVENT")
    found = events_at(client, f"/clubs/{club.slug}/calendar.ics")
    assert [(each.summary.value, each.dtstart.value) for each in found] == [
        (f"Last day: {name}, round 1", date(2031, 3, 24)),
        (f"Last day: {name}, round 2", date(2031, 3, 31)),
    ]
    assert found[0].description.value.endswith("One\nEND:VEVENT")
