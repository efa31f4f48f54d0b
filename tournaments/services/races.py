"""The season race: points for turning up, wins and places, over a club's events."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from clubs import services as clubs
from clubs.models import Club
from common.errors import Invalid, NotFound
from tournaments.draws.standings import places
from tournaments.models import Entry, Race, Tournament

SETTINGS = ("name", "starts_on", "ends_on", "entry_points", "win_points", "place_points", "best")


@dataclass(frozen=True)
class EventPoints:
    """What one event earned a player."""

    entry: Entry
    points: float
    counts: bool


@dataclass(frozen=True)
class RaceRow:
    place: int
    player: Player
    points: float
    events: list[EventPoints]


def find_race(pk: int, viewer: Player | None) -> Race:
    if race := Race.objects.filter(pk=pk, club__in=Club.objects.visible_to(viewer)).first():
        return race
    raise NotFound(_("There is no such season race."))


def save_race(director: Player, race: Race, **settings: Any) -> Race:
    clubs.require_director(race.club, director)
    for name, value in settings.items():
        setattr(race, name, value)
    if race.ends_on < race.starts_on:
        raise Invalid(_("The last day is before the first."))
    race.save()
    return race


def delete_race(director: Player, race: Race) -> None:
    """Its tournaments are not touched."""
    clubs.require_director(race.club, director)
    race.delete()


def race_table(race: Race) -> list[RaceRow]:
    finished = race.club.tournaments.filter(status=Tournament.Status.FINISHED, season=0)
    dated = finished.only("club", "started_at", "time_zone")
    events = [e for e in dated if e.started_on and race.starts_on <= e.started_on <= race.ends_on]
    placed = Entry.objects.filter(tournament__in=events, place__isnull=False, took_part=True)
    placed = placed.filter(tournament__team_size=1)
    entries = list(
        placed.with_players().select_related("tournament").order_by("tournament__started_at", "pk")
    )
    sharing = Counter((entry.tournament_id, entry.place) for entry in entries)
    earned: dict[int, dict[Entry, float]] = defaultdict(dict)
    for entry in entries:
        if entry.place and entry.status != Entry.Status.DISQUALIFIED and not entry.player.is_bot:
            # Those who share a place share the points of the places that they fill.
            count = sharing[entry.tournament_id, entry.place]
            prize = sum(race.place_points[entry.place - 1 :][:count]) / count
            earned[entry.player.pk][entry] = (
                race.entry_points + race.win_points * entry.wins + prize
            )
    best = {
        pk: sorted(own, key=own.__getitem__, reverse=True)[: race.best]
        for pk, own in earned.items()
    }
    totals = {pk: round(sum(earned[pk][entry] for entry in best[pk]), 2) for pk in earned}
    return [
        RaceRow(
            place,
            best[pk][0].player,
            totals[pk],
            [
                EventPoints(entry, round(points, 2), entry in best[pk])
                for entry, points in earned[pk].items()
            ],
        )
        for pk, place in places({pk: -total for pk, total in totals.items()})
    ]
