"""The live parts of an event's pages, and of a league's."""

from collections.abc import Callable, Set
from functools import cached_property
from typing import Any, Self

from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from activity.models import Fact
from clubs.models import Club
from common.latest import LatestValues
from common.live.parts import Source, render_shared
from common.paging import page_of
from common.prepared import prepared
from tournaments.draws import Flight
from tournaments.models import League, Tournament
from tournaments.presenting import Card, Draw, layouts
from tournaments.presenting.cards import shown_of
from tournaments.presenting.crosstables import crosstables, has_crosstables
from tournaments.presenting.log import LogLine
from tournaments.rulings.announce import Announcement
from tournaments.services import entries, leagues
from tournaments.services.seeding import entry_ratings
from tournaments.settings import settings_version

_ENTRANTS_AT_ONCE = 128
_ON_THE_WALL = 512
_LATEST = 12

_rendered: LatestValues[SafeString] = LatestValues(8_000_000, len)


class EventParts(Source):
    kind = "tournament"

    def __init__(self, tournament: Tournament, draw: Draw | None = None) -> None:
        self.tournament, self.topic = tournament, tournament.topic
        self.draw = draw or Draw(tournament)

    @classmethod
    def find(cls, key: str) -> Self | None:
        tournament = Tournament.objects.select_related("club").filter(pk=key).first()
        return cls(tournament) if tournament else None

    def readers(self, player_ids: Set[int | None]) -> Set[int | None]:
        """As `TournamentQuerySet.visible_to` has it."""
        readers = club_readers(self.tournament.club, player_ids)
        if outsiders := player_ids - readers:
            readers |= outsiders & set(self.tournament.members.values_list("player", flat=True))
        return readers

    def shared_title(self, query: QueryDict) -> SafeString:
        return self._render("_title", query)

    def shared_notices(self, query: QueryDict) -> SafeString:
        return self._render("_notices", query, announcement=self.announcement)

    def shared_honours(self, query: QueryDict) -> SafeString:
        honours, podium = layouts.honours(self.draw), layouts.podium(self.draw)
        return self._render("_honours", query, honours=honours, podium=podium)

    def shared_draw(self, query: QueryDict) -> SafeString:
        return self._render_once("_progress", query, lambda: self._on_screen(query))

    def shared_standings(self, query: QueryDict) -> SafeString:
        def tables() -> dict[str, Any]:
            return self._table(query) | {"groups": layouts.group_tables(self.draw)}

        return self._render_once("_standings", query, tables)

    def shared_rounds(self, query: QueryDict) -> SafeString:
        return self._render_once("_rounds", query, lambda: self._rounds(query))

    def shared_preview(self, query: QueryDict) -> SafeString:
        return self._render_once("_preview", query, lambda: self._on_screen(query))

    def shared_entrants(self, query: QueryDict) -> SafeString:
        return self._render("_entrants", query, **self.entrants(query))

    def shared_terms(self, query: QueryDict) -> SafeString:
        return self._render("_terms", query)

    def shared_log(self, query: QueryDict) -> SafeString:
        page = page_of(self.tournament.log, query.get("page"), 100)
        return self._render("_log", query, page=page, lines=list(map(LogLine.of, page.items)))

    def shared_wall_side(self, query: QueryDict) -> SafeString:
        return self._render(
            "_wall_side",
            query,
            announcement=self.announcement,
            honours=layouts.honours(self.draw),
            playing=[c for c in self.draw.cards_for(self.draw.live[:_ON_THE_WALL]) if not c.hold],
            resting=layouts.resting(self.draw),
        )

    def shared_wall_draw(self, query: QueryDict) -> SafeString:
        return self._render_once(
            "_wall_draw",
            query,
            lambda: {
                "brackets": layouts.brackets(self.draw),
                "groups": layouts.group_tables(self.draw),
                "table": layouts.overall(self.draw),
            },
        )

    def personal_start(self, query: QueryDict) -> object:
        return self.draw.is_preview, self.tournament.is_open

    def personal_status(self, query: QueryDict) -> object:
        return self.tournament.status

    def personal_entering(self, query: QueryDict) -> object:
        tournament, entry = self.tournament, self.draw.entry_by_player.get(_id_in(query))
        own = [
            (e.pk, e.status, e.checked_in, e.exempt) for e in (entry, self.draw.team_of(entry)) if e
        ]
        size = len(self.draw.field) > 1, len(self.draw.field) >= tournament.capacity
        checking_in = tournament.check_in and entries.check_in_is_open(tournament)
        return own, size, checking_in, tournament.status, self._settings

    def personal_next(self, query: QueryDict) -> object:
        entry = self.draw.entry_by_player.get(_id_in(query))
        own = entry and (entry.pk, entry.status, entry.missed_round, self.tournament.is_running)
        team = self.draw.team_of(entry)
        cards = [*self.draw.next_of(entry), *self.draw.next_of(team)[:3]]
        closing = self.tournament.is_closed, self.tournament.closes_at
        may_re_enter = entry in self.draw.re_entrants
        return own, may_re_enter, team and team.missed_round, closing, list(map(self._shown, cards))

    def personal_pairing(self, query: QueryDict) -> object:
        fixture = self.draw.fixtures.by_id.get(_id_in(query))
        return fixture and (self._shown(Card(self.draw, fixture)), self.tournament.status)

    def personal_entry(self, query: QueryDict) -> object:
        if not (entry := self.draw.entries.get(_id_in(query))):
            return None
        people = [(each.pk, each.status, each.captain) for each in self.draw.roster_of(entry)]
        if self.draw.is_preview:
            return entry.version, people
        figures = [figure.value for __, figure in layouts.figures_of(self.draw, entry)]
        return (
            entry.version,
            entry.place,
            people,
            figures,
            list(map(self._shown, self.draw.cards_of(entry))),
        )

    @cached_property
    def announcement(self) -> object:
        events = ContentType.objects.get_for_model(Tournament)
        return next(iter(_latest_announcement(events, self.tournament)), None)

    @cached_property
    def has_crosstables(self) -> bool:
        return has_crosstables(self.draw)

    @cached_property
    def has_bracket(self) -> bool:
        return self.tournament.spec.is_knockout(Flight.MAIN)

    @property
    def leads_with_table(self) -> bool:
        """If not, the table has a tab of its own."""
        return not (self.has_bracket or self.has_crosstables)

    def _on_screen(self, query: QueryDict) -> dict[str, Any]:
        draw = self.draw
        shown = {
            "brackets": layouts.brackets(draw, whole=True),
            "crosstables": crosstables(draw),
            "team_matches": layouts.team_matches(draw) if not self.leads_with_table else [],
        }
        if draw.seen.spec.pairing_name:
            shown["playing"] = draw.cards_for(draw.live[: _LATEST * 4])
            shown["latest"] = draw.cards_for(draw.fixtures.decided[:_LATEST])
        if not self.has_crosstables:
            shown |= self._rounds(query) | {"groups": layouts.group_tables(draw)}
        return shown | (self._table(query) if self.leads_with_table and not draw.is_preview else {})

    def _table(self, query: QueryDict) -> dict[str, Any]:
        table, page = layouts.overall_page(self.draw, query.get("page"))
        return {"table": table, "page": page, "individuals": layouts.individual_rows(self.draw)}

    def _rounds(self, query: QueryDict) -> dict[str, Any]:
        rounds, numbers = layouts.rounds(self.draw, query.get("round", ""))
        return {"rounds": rounds, "round_numbers": numbers}

    def entrants(self, query: QueryDict) -> dict[str, Any]:
        tournament, everyone = self.tournament, self.draw.entrants
        by_rating = tournament.seeding == Tournament.Seeding.RATING
        listed = self.draw.field if by_rating else [entry for entry in everyone if entry.is_in]
        listed = listed + [entry for entry in everyone if not entry.is_in]
        page = page_of(listed, query.get("page"), _ENTRANTS_AT_ONCE)
        ratings = entry_ratings(tournament, list(page.items))
        return {
            "page": page,
            "entrants": [(e, ratings[e.pk], self.draw.roster_of(e)) for e in page.items],
            "ineligible": self.ineligible,
        }

    @cached_property
    def ineligible(self) -> Any:
        is_open = self.tournament.is_open
        return entries.ineligible(self.tournament, self.draw.everyone) if is_open else {}

    def _shown(self, card: Card) -> object:
        match = card.open_match
        names = [str(self.draw.entries[pk]) for pk in card.fixture.players]
        playing = match and shown_of(match)
        event = self.tournament.paused, card.deadline, self.tournament.play_elsewhere
        own = card.row, card.legs, card.fixture.state, card.fixture.counts
        return own, names, playing, event, list(map(self._shown, card.boards))

    @cached_property
    def _settings(self) -> str:
        return settings_version(self.tournament)

    @cached_property
    def _version(self) -> object:
        """Names, pictures and matches in play change without the event's being written."""
        draw = self.draw
        return (
            self.tournament.stamp,
            self._settings,
            # A preview's dates count from today.
            draw.is_preview and self.tournament.day_of(timezone.now()),
            [(entry.pk, entry.player.name, entry.player.picture_id) for entry in draw.field],
            [(entry.pk, entry.player.name) for entry in draw.everyone if entry.team_id],
            [(pk, shown_of(match)) for pk, match in sorted(draw.open_matches.items())],
        )

    def _render(self, name: str, query: QueryDict, **context: Any) -> SafeString:
        context |= {"tournament": self.tournament, "draw": self.draw}
        return render_shared(f"tournaments/{name}.html", query, context)

    def _render_once(
        self, name: str, query: QueryDict, context: Callable[[], dict[str, Any]]
    ) -> SafeString:
        """For a large part, which must show no time of day."""
        key = self.topic, name, query.urlencode(), get_language()
        return _rendered.get(key, self._version, lambda: self._render(name, query, **context()))


class LeagueParts(Source):
    kind = "league"

    def __init__(self, league: League) -> None:
        self.league, self.topic = league, league.topic

    @classmethod
    def find(cls, key: str) -> Self | None:
        leagues_ = League.objects.select_related("club")
        league = leagues_.filter(pk=number_in(key)).first()
        return cls(league) if league else None

    def readers(self, player_ids: Set[int | None]) -> Set[int | None]:
        return club_readers(self.league.club, player_ids)

    def shared_divisions(self, query: QueryDict) -> SafeString:
        divisions = leagues.divisions_of(self.league, number_in(query.get("season", "")))
        fates = {
            player.pk: number
            for number, players in enumerate(leagues.next_divisions(self.league, divisions), 1)
            for player in players
        }
        shown = []
        for division in divisions:
            draw, number = Draw(division), division.division
            table = layouts.overall(draw)
            rows = [
                (row, fates.get(row.entry.player.pk, number) - number)
                for row in (table.rows if table else ())
            ]
            shown.append({"tournament": division, "field": draw.field, "rows": rows})
        context = {"divisions": shown, "directs": query.get("directs") == "1"}
        return render_shared("tournaments/_divisions.html", query, context)


@prepared
def _latest_announcement(events: ContentType, tournament: Tournament) -> QuerySet[Fact]:
    about = Fact.objects.filter(subject_type=events, subject_id=tournament)
    return about.filter(kind=Announcement.kind)[:1]


def club_readers(club: Club, player_ids: Set[int | None]) -> set[int | None]:
    if not club.private:
        return set(player_ids)
    return set(club.memberships.filter(player__in=player_ids).values_list("player", flat=True))


def _id_in(query: QueryDict) -> int:
    return number_in(query.get("id", ""))


def number_in(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else 0
