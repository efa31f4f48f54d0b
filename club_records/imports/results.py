"""Importing a club's past results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.names import name_key
from club_records.aliases import alias
from club_records.models import Alias, Batch, ImportedPerson, ImportedResult
from clubs import sheets
from clubs.models import Club
from clubs.services.guests import add_guests
from clubs.sheets import PastResult
from common.bulk import insert_like
from games.engine.state import MAX_LENGTH
from games.models.matches import noon_of
from games.services.past import PastMatch, store_past_matches
from ratings.forecast import forecast
from ratings.standings import Played, starts_of

from .batches import count, in_held_steps
from .matching import Matcher
from .overlap import rows_already_here
from .plans import Line, Order, Plan, require_clear
from .reading import read_sheet

LENGTH = "length"
_STEP = 20


class _New(NamedTuple):
    """A row to add. A guest who is yet to be made has a negative id."""

    written: PastResult
    winner: Player
    loser: Player


def import_results(club: Club, order: Order, batch: Batch | None) -> Plan:
    """Record matches that were played away from the site. They move the club's own list only."""
    plan = Plan(order.answers)
    length = {str(n): n for n in range(1, MAX_LENGTH + 1)}.get(order.answers.get(LENGTH, ""))
    rows = read_sheet(
        plan, sheets.RESULT_ROLES, partial(sheets.read_results, order.source, length=length)
    )
    new = _plan_rows(club, plan, rows, batch)
    require_clear(plan, order)
    new.sort(key=lambda each: each.written.day)
    if new:
        _foresee_ratings(club, plan, new)
    if batch:
        _store(batch, new, order)
    return plan


def _plan_rows(club: Club, plan: Plan, rows: list[PastResult], batch: Batch | None) -> list[_New]:
    today, matcher = timezone.localdate(), Matcher(club, plan)
    future = _("Row %(row)s: the date is in the future.")
    plan.problems += [future % {"row": each.row} for each in rows if each.day > today]
    done = set(batch.results.values_list("row", flat=True)) if batch else set()
    rows = [each for each in rows if each.day <= today and each.row not in done]
    spelt = _spellings(matcher, rows)
    respelt = [replace(each, winner=spelt[each.winner], loser=spelt[each.loser]) for each in rows]
    here = rows_already_here(club, plan, matcher, respelt, batch)
    guests: dict[str, Player] = {}
    new, already, fresh = [], _("Already here"), _("New result")
    for written, result in zip(rows, respelt, strict=True):
        names = [result.winner, result.loser]
        score = "{}–{}".format(*result.score) if result.score else ""
        cells: list[object] = [result.day, *names, result.length, result.event, score]
        if result.row in here:
            plan.lines.append(Line(result.row, cells, already, False))
            continue
        winner, loser = (
            matcher.find(result.row, name) or guests.get(name) or _guest(guests, name)
            for name in names
        )
        if winner == loser:
            one_person = _("Row %(row)s: winner and loser are one person.")
            plan.problems.append(one_person % {"row": result.row})
            continue
        action = fresh
        if strangers := ", ".join(each.name for each in (winner, loser) if each.pk < 0):
            action = _("New result, with new guest %(names)s") % {"names": strangers}
        plan.lines.append(Line(result.row, cells, action, True))
        new.append(_New(written, winner, loser))
    return new


def _guest(guests: dict[str, Player], name: str) -> Player:
    return guests.setdefault(name, Player(pk=-1 - len(guests), name=name))


def _spellings(matcher: Matcher, rows: list[PastResult]) -> dict[str, str]:
    opponents: dict[str, set[str]] = defaultdict(set)
    for each in rows:
        opponents[each.winner].add(each.loser)
        opponents[each.loser].add(each.winner)
    keys = {name: name_key(name) for name in opponents}
    return {
        name: matcher.spelling(name, others={keys[other] for other in others})
        for name, others in opponents.items()
    }


def _foresee_ratings(club: Club, plan: Plan, new: list[_New]) -> None:
    added = [
        Played(0, "", winner.pk, loser.pk, written.length, noon_of(written.day))
        for written, winner, loser in new
        if not (winner.is_bot or loser.is_bot)
    ]
    newcomers = {p.pk: p.name for __, *pair in new for p in pair if p.pk < 0}
    plan.ratings = forecast(club, results=lambda stored: stored + added, newcomers=newcomers)
    starts = starts_of(club)
    brought = [
        (each, [starts[pk] for pk in (each.winner_id, each.loser_id) if pk in starts])
        for each in added
    ]
    if old := sum(any(s.includes(each.played_at) for s in own) for each, own in brought):
        note = ngettext(
            "%(count)s result is history only for a player whose imported rating includes it.",
            "%(count)s results are history only for players whose imported ratings include them.",
            old,
        )
        plan.notes.append(note % {"count": old})
    if any(start.stood_on is None for __, own in brought for start in own):
        plan.notes.append(
            _(
                "Some of these players have an imported rating with no date, so these results "
                "count on top of it. If it includes them already, import the members again and "
                "give the date."
            )
        )


def _store(batch: Batch, new: list[_New], order: Order) -> None:
    """A few at a time, so that play goes on."""
    club = batch.club
    names: dict[Player, set[str]] = defaultdict(set)
    for written, winner, loser in new:
        names[winner].add(written.winner)
        names[loser].add(written.loser)
    real = {player: player for player in names}

    def store_people(lot: Sequence[Player]) -> None:
        strangers = [player for player in lot if player.pk < 0]
        made = add_guests(club, [(player.name, None) for player in strangers])
        real.update(zip(strangers, (member.player for member in made), strict=True))
        ImportedPerson.objects.bulk_create(
            ImportedPerson(batch=batch, row=0, player=member.player, created=True)
            for member in made
        )
        Alias.objects.bulk_create(
            alias(club.pk, name, real[player], batch) for player in lot for name in names[player]
        )

    def store_results(lot: Sequence[_New]) -> None:
        past = [
            PastMatch(real[winner], real[loser], row.length, noon_of(row.day), row.event, row.score)
            for row, winner, loser in lot
        ]
        ids = store_past_matches(club, batch.director, past)
        rows = zip(ids, (each.written.row for each in lot), strict=True)
        insert_like(ImportedResult(batch=batch), ["match", "row"], rows)
        count(batch, len(lot))

    before = batch.added
    in_held_steps(batch, list(names), _STEP, store_people)
    in_held_steps(
        batch,
        new,
        _STEP,
        store_results,
        lambda done: order.on_progress(before + done, before + len(new)),
    )
