"""Bring stored events under the rules for no-shows, leavers and dates."""

from datetime import UTC, time

from django.db import migrations
from django.db.models import Q


def mark_events(apps, schema_editor):
    Entry = apps.get_model("tournaments", "Entry")
    Tournament = apps.get_model("tournaments", "Tournament")
    # Who was added by a director was not recorded, and none of them may be left out.
    Entry.objects.update(exempt=True)
    Tournament.objects.filter(status__in=["running", "finished"]).update(layout_due=True)
    # A finished table keeps its leavers' results, and a knockout that has begun its seats.
    for event in Tournament.objects.filter(status="running", format__in=["round_robin", "groups"]):
        knockout = event.pairings.exclude(flight="group")
        begun = (
            Q(legs__match__status__in=["playing", "finished"])
            | Q(reported_by__isnull=False)
            | ~Q(ruling="")
        )
        stage_goes_on = event.pairings.filter(
            flight="group", state__in=["pending", "ready"]
        ).exists()
        if event.format == "round_robin" or (stage_goes_on and not knockout.filter(begun).exists()):
            event.entries.exclude(left_at=None).update(vacancy="passed_over")


def date_matches(apps, schema_editor):
    Match = apps.get_model("games", "Match")
    Tournament = apps.get_model("tournaments", "Tournament")
    # Leagues were not given their founder's zone, which their club's other events have.
    for division in Tournament.objects.filter(season__gt=0, time_zone="UTC"):
        others = Tournament.objects.filter(club=division.club_id, season=0).order_by("created_at")
        if latest := others.last():
            Tournament.objects.filter(pk=division.pk).update(time_zone=latest.time_zone)
    for zone in set(Tournament.objects.values_list("time_zone", flat=True)):
        Match.objects.filter(leg__pairing__tournament__time_zone=zone).update(time_zone=zone)
    # A file gave only a day, which was stored as noon in UTC.
    from_files = Match.objects.filter(source__in=["imported", "over_the_board"], time_zone="")
    played = from_files.exclude(result=None).values_list("pk", "result__played_at")
    ids = [pk for pk, at in played if at.astimezone(UTC).time() == time(12)]
    for start in range(0, len(ids), 500):
        Match.objects.filter(pk__in=ids[start : start + 500]).update(time_zone="UTC")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_fair_results"), ("games", "0003_match_time_zone")]

    operations = [
        migrations.RunPython(mark_events, migrations.RunPython.noop),
        migrations.RunPython(date_matches, migrations.RunPython.noop),
    ]
