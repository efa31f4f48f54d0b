"""What the demo holds: a club, its events and its friendlies, made through the usual services."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player
from bots.levels import LEVELS
from clubs import services as clubs
from clubs.services.news import post_news
from common.errors import Conflict
from games import services as games
from games.engine import Rules
from games.models import Match
from tournaments import services as tournaments
from tournaments.draws import State
from tournaments.models import Open, Pairing, Race, Tournament
from tournaments.rulings.announce import Announce
from tournaments.services import ladders, leagues, opens, prizes, races, rosters
from tournaments.services.arranging import thread
from tournaments.services.arranging.availability import set_availability

from . import playing, samples
from .models import Demo, StandIn

# Each stand-in, and the level that plays for them. The top level is left out for being slow.
MEMBERS = {
    "demo-amber": 4,
    "demo-birch": 3,
    "demo-cedar": 3,
    "demo-hazel": 2,
    "demo-larch": 2,
    "demo-maple": 1,
    "demo-olive": 1,
    "demo-rowan": 0,
}
GUESTS = {"Ivy (demo bot)": 2, "Fern (demo bot)": 1}
_ZONES = ("Europe/London", "Europe/Athens", "Europe/Berlin")

Part = Callable[[], Iterator[str]]


class Programme:
    """Each of its `parts` plays some matches, and gives a line for each as it ends."""

    def __init__(self, demo: Demo, friendlies: int, length: int) -> None:
        self.demo, self.friendlies, self.length = demo, friendlies, length
        with transaction.atomic():
            self.members = [_stand_in(_sign_up(name), level) for name, level in MEMBERS.items()]
            self.director = self.members[0]
            about = _("An example to look around. Its members are bots, who played every move.")
            self.club = demo.club = clubs.create_club(self.director, _("Demo Club"), about)
            for member in self.members[1:]:
                clubs.join(self.club, member)
            self.guests = [
                _stand_in(clubs.add_guest(self.club, name).player, level)
                for name, level in GUESTS.items()
            ]
            demo.save(update_fields=["club"])
            text = _("Its **Swiss**, its **cup** and its league show what a season looks like.")
            post_news(self.director, self.club, _("Welcome to the Demo Club"), text)
        self.cast = playing.stand_ins()

    def parts(self) -> list[tuple[Part, int]]:
        """With the number of matches in each."""
        return [
            (self._swiss, 15),
            (self._friendlies, self.friendlies),
            (self._cup, 7),
            (self._league, 4),
            (self._team_league, 4),
            (self._ladder, 1),
            (self._club_night, 7),
            (self._open, 1),
            (self._cup_over_weeks, 0),
            (self._to_come, 0),
        ]

    def _friendlies(self) -> Iterator[str]:
        # The weakest plays in each, to have a history with mistakes in it.
        *others, student = self.members
        for number in range(self.friendlies):
            players = [others[number % len(others)], student]
            match = games.create_match(players, Rules(self.length), rated=True, club=self.club)
            yield self._online(match)
        samples.give(self.demo, student)

    def _swiss(self) -> Iterator[str]:
        event = self._event(
            _("Demo Swiss"), format="swiss", mode="over_the_board", match_length=1, rounds=3
        )
        yield from self._in_the_room(event, 15)

    def _club_night(self) -> Iterator[str]:
        event = self._event(
            _("Demo Club Night"),
            format="consolation",
            mode="over_the_board",
            match_length=self.length,
            round_rules=[{"flight": "consolation", "length": 1}],
        )
        yield from self._in_the_room(event, 7)
        text = _("These matches wait for a director, who taps each winner on the console.")
        Announce(self.director, event).perform({"text": text})

    def _cup(self) -> Iterator[str]:
        final = {"round": -1, "length": self.length}
        event = self._event(_("Demo Cup"), match_length=1, clock="none", round_rules=[final])
        tournaments.start(self.director, event)
        while not event.is_finished:
            for match in Match.objects.filter(leg__pairing__tournament=event, result=None):
                yield self._online(match)
            tournaments.advance(event)

    def _league(self) -> Iterator[str]:
        with transaction.atomic():
            league = leagues.create_league(
                self.director,
                self.club,
                name=_("Demo League"),
                players=self.members,
                division_size=4,
                promoted=1,
                match_length=1,
                clock="none",
                deadline=timezone.now() + timedelta(days=90),
            )
            self.demo.events.add(*league.divisions.all())
        leagues.start_season(self.director, league)
        for division in league.divisions.all():
            for pairing in division.pairings.filter(round=1):
                yield self._online(tournaments.play_now(pairing.sides[0].player, pairing))
            tournaments.advance(division)

    def _team_league(self) -> Iterator[str]:
        """Four teams of two, of which two have a guest as their reserve."""
        people = [*self.members, *self.guests]
        names = [_("The Anchors"), _("The Blots"), _("The Primes"), _("The Runners")]
        with transaction.atomic():
            league = leagues.create_league(
                self.director,
                self.club,
                name=_("Demo Team League"),
                teams=[rosters.new_team(name, people[n::4]) for n, name in enumerate(names)],
                team_size=2,
                division_size=4,
                promoted=0,
                match_length=1,
                mode="over_the_board",
                deadline=timezone.now() + timedelta(days=120),
            )
            self.demo.events.add(division := league.divisions.get())
        yield from self._in_the_room(division, 4)

    def _ladder(self) -> Iterator[str]:
        """One challenge has been played, and one is open."""
        with transaction.atomic():
            ladder = ladders.create_ladder(
                self.director,
                self.club,
                name=_("Demo Ladder"),
                players=self.members,
                match_length=1,
                clock="none",
            )
            self.demo.events.add(ladder)
        rungs = list(ladder.entries.all())
        played = ladders.challenge(self.members[2], ladder, opponent=rungs[1])
        yield self._online(tournaments.play_now(self.members[2], played))
        ladders.challenge(self.members[6], ladder, opponent=rungs[4])

    def _open(self) -> Iterator[str]:
        """Two divisions share two tables. One player has lost, and a blitz waits for a fourth."""
        room = {"mode": "over_the_board", "match_length": 1, "rated": False}
        events: dict[str, tuple[list[Player], dict[str, Any]]] = {
            _("Demo Masters"): (self.members[:5], {"format": "consolation", "re_entries": 1}),
            _("Demo Intermediate"): (self.members[5:], {"format": "round_robin"}),
            _("Demo Blitz 1"): ([*self.guests, self.members[-1]], {"blitz_size": 4}),
        }
        hour, made = timezone.now().replace(minute=0, second=0, microsecond=0), []
        timetable = [
            {"title": title, "is_break": is_break}
            | {"starts_at": hour + timedelta(hours=start), "ends_at": hour + timedelta(hours=end)}
            for title, start, end, is_break in (
                (_("First session"), 0, 4, False),
                (_("A break"), 4, 5, True),
                (_("Finals"), 5, 9, False),
            )
        ]
        with transaction.atomic():
            weekend = Open(club=self.club, name=_("Demo Weekend"), tables=2)
            opens.save_open(self.director, weekend, timetable)
            for name, (players, settings) in events.items():
                event = opens.create_event(
                    self.director, self.club, weekend, name=name, **room | settings
                )
                self.demo.events.add(event)
                prizes.save_purse(self.director, event, entry_fee=Decimal(10))
                for player in players:
                    entry = tournaments.add_entry(self.director, event, player)
                    prizes.record_payment(self.director, entry, paid=player != players[-1])
                made.append(event)
        yield from self._in_the_room(made[0], 1)
        tournaments.start(self.director, made[1])

    def _cup_over_weeks(self) -> Iterator[str]:
        """One pairing has its time, two have times on offer, and one has not made contact."""
        event = self._event(
            _("Demo Winter Cup"),
            match_length=self.length,
            clock="none",
            days_per_round=14,
            description=_("A round every two weeks, at a time that the two players agree."),
        )
        for number, member in enumerate(self.members):
            evenings = [
                24 * day + hour for day in range(7) if day != number % 7 for hour in range(18, 23)
            ]
            set_availability(member, time_zone=_ZONES[number % len(_ZONES)], free_hours=evenings)
        tournaments.start(self.director, event)
        evening = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0)
        times = [evening + timedelta(days=days) for days in (3, 5, 8)]
        first, *others, __ = event.pairings.filter(state=State.READY)
        for pairing in (first, *others):
            tournaments.propose(pairing.players[0], pairing, times=times)
            thread.write(pairing.players[0], pairing, text=_("Hello! Would one of these suit?"))
        tournaments.agree(first.players[1], first, time=times[0])
        thread.write(first.players[1], first, text=_("The first is good. See you then."))
        yield from ()

    def _to_come(self) -> Iterator[str]:
        evening = timezone.localtime().replace(hour=19, minute=30, second=0, microsecond=0)
        self._event(
            _("Demo Open"),
            format="double_elimination",
            match_length=3,
            rated=False,
            starts_at=evening + timedelta(days=7),
            description=_("Enter, and once a director starts it the bots will play you."),
        )
        self._event(
            _("Demo Championship"),
            format="groups",
            mode="over_the_board",
            match_length=7,
            group_size=5,
            starts_at=evening + timedelta(days=21),
        )
        today = timezone.localdate()
        with transaction.atomic():
            self.demo.race = races.save_race(
                self.director,
                Race(club=self.club),
                name=_("Demo Player of the Year"),
                starts_on=today - timedelta(days=1),
                ends_on=today + timedelta(days=364),
            )
            self.demo.save(update_fields=["race"])
        yield from ()

    @transaction.atomic
    def _event(self, name: str, **settings: Any) -> Tournament:
        event = tournaments.create_tournament(self.director, self.club, name=name, **settings)
        self.demo.events.add(event)
        for member in self.members:
            tournaments.enter(member, event)
        for guest in () if event.is_online else self.guests:
            tournaments.add_entry(self.director, event, guest)
        return event

    def _online(self, match: Match) -> str:
        match = playing.play_online(match, self.cast)
        return _line(match.players, match.state.score, match.event_name)

    def _in_the_room(self, event: Tournament, matches: int) -> Iterator[str]:
        """Start an event, and report this many of its results, the earliest rounds' first."""
        tournaments.start(self.director, event)
        ready = Pairing.objects.played_in(event).filter(state=State.READY)
        for __ in range(matches):
            pairing = ready.earliest("round", "id")
            players = pairing.players
            levels = [self.cast[player.pk].level for player in players]
            record = playing.play_offline(levels, pairing.length)
            assert record.winner is not None
            winner = pairing.sides[record.winner]
            tournaments.submit_result(self.director, pairing, winner=winner, score=record.score)
            yield _line(players, record.score, event.name)


def _sign_up(name: str) -> Player:
    """A bot's account under this name, or with a number after it if somebody has the name."""
    for number in count(1):
        with suppress(Conflict):
            player = accounts.sign_up(name if number == 1 else f"{name}{number}")
            break
    accounts.mark_as_bot(player)
    return player


def _stand_in(player: Player, level: int) -> Player:
    StandIn.objects.create(player=player, bot=LEVELS[level].name)
    return player


def _line(players: list[Player], score: tuple[int, int], event: str) -> str:
    return f"{event or _('Friendly')}: {players[0]} {score[0]}-{score[1]} {players[1]}"
