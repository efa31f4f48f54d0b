"""The live parts of an open's page and its wall display."""

from collections.abc import Set
from typing import Any, Self

from django.http import QueryDict
from django.utils.safestring import SafeString

from common.live.parts import Source, render_shared
from tournaments.models import Open
from tournaments.presenting import layouts
from tournaments.presenting.opens import Programme

from .parts import EventParts, club_readers, number_in


class OpenParts(Source):
    kind = "open"

    def __init__(self, open_: Open) -> None:
        self.open, self.topic, self.programme = open_, open_.topic, Programme(open_)

    @classmethod
    def find(cls, key: str) -> Self | None:
        found = Open.objects.select_related("club").filter(pk=number_in(key)).first()
        return cls(found) if found else None

    def readers(self, player_ids: Set[int | None]) -> Set[int | None]:
        return club_readers(self.open.club, player_ids)

    def shared_title(self, query: QueryDict) -> SafeString:
        return self._render("_title", query)

    def shared_events(self, query: QueryDict) -> SafeString:
        events = [(draw, layouts.honours(draw)[:1]) for draw in self.programme.timed_draws]
        return self._render("_events", query, events=events)

    def shared_tables(self, query: QueryDict) -> SafeString:
        return self._render("_tables", query)

    def shared_timetable(self, query: QueryDict) -> SafeString:
        return self._render("_timetable", query)

    def shared_notices(self, query: QueryDict) -> SafeString:
        running = [EventParts(draw.tournament, draw) for draw in self.programme.running]
        said: list[Any] = [parts.announcement for parts in running if parts.announcement]
        latest = max(said, key=lambda fact: fact.at, default=None)
        return self._render("_notices", query, announcement=latest)

    def shared_slides(self, query: QueryDict) -> SafeString:
        slides = [
            (draw, layouts.honours(draw), EventParts(draw.tournament, draw).shared_wall_draw(query))
            for draw in self.programme.draws
            if draw.entrants
        ]
        return self._render("_slides", query, slides=slides)

    def personal_matches(self, query: QueryDict) -> object:
        me, programme = number_in(query.get("id", "")), self.programme
        matches = [
            (card.id, card.version, card.note, card.match_id, str(card))
            for card, __ in programme.matches_of(me)
        ]
        return matches, [entry.pk for entry in programme.re_entries_of(me)]

    def personal_registration(self, query: QueryDict) -> object:
        mine = self.programme.registrant(number_in(query.get("id", "")))
        own = [(e.pk, e.status, e.checked_in) for e in mine.entries] if mine else []
        events = [(draw.tournament.pk, draw.tournament.name) for draw in self.programme.enterable]
        return own, events, self.programme.may_check_in(mine)

    def _render(self, name: str, query: QueryDict, **context: Any) -> SafeString:
        context |= {"open": self.open, "programme": self.programme}
        return render_shared(f"opens/{name}.html", query, context)
