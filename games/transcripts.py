"""A match's moves, whether they are in its log or in a stored transcript."""

from collections import Counter
from dataclasses import replace
from zoneinfo import ZoneInfo

from accounts.services import branding
from games.engine import Event, EventKind, Kind
from games.engine.actions import GAME_KINDS
from games.engine.codec import decode
from games.formats import MatchRecord, record_of
from games.formats.live import STEP_EVENTS
from games.formats.packing import unpack
from games.models import Match, Transcript


def record_of_match(match: Match) -> MatchRecord:
    """It has no games if the site knows no moves."""
    packed = Transcript.objects.filter(match=match).values_list("packed", flat=True).first()
    if packed is None:
        return _logged(match)
    record = unpack(MatchRecord, packed)
    if match.source != Match.Source.IMPORTED:
        # Only an import goes by its file's names, event and site.
        record = replace(_logged(match), games=record.games, warnings=record.warnings)
    day = match.result and match.result.played_on
    return replace(record, date=str(day or ""))


def logged_events(match: Match) -> list[Event]:
    logged = match.log.values_list("events", flat=True)
    return [decode(Event, event) for events in logged for event in events]


def _logged(match: Match) -> MatchRecord:
    began = (match.started_at or match.created_at).astimezone(ZoneInfo(match.time_zone or "UTC"))
    return record_of(
        match.state.rules,
        (match.players[0].name, match.players[1].name),
        logged_events(match),
        event=match.event_name,
        site=branding().name,
        date=began.date().isoformat(),
        match_id=match.id,
    )


def thinking_times(match: Match) -> dict[tuple[int, int], float]:
    """The seconds that each checker play took, by its game and its step, counted from 0."""
    times, game, step, before = {}, -1, -1, match.created_at
    for at, action, events in match.log.values_list("at", "action", "events"):
        if action["kind"] == Kind.PLAY:
            times[game, step] = (at - before).total_seconds()
        for event in events:
            if event["kind"] == EventKind.GAME_STARTED:
                game, step = game + 1, -1
            step += event["kind"] in STEP_EVENTS
        # A credit for an outage, or a director's added time, comes in the middle of a turn.
        if action["kind"] not in (Kind.CREDIT, Kind.ADD_TIME):
            before = at
    return times


def actions_by_way(match: Match) -> Counter[tuple[int, str]]:
    """How many rolls, plays and cube actions each seat sent by each `Via`."""
    actions = match.log.values_list("action", flat=True)
    return Counter(
        (each["seat"], each["via"])
        for each in actions
        if "via" in each and each["kind"] in GAME_KINDS
    )
