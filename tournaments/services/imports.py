"""Bringing a director's spreadsheets into a club: members, entrants and past results.

Each import first makes a `Plan`, which stores nothing. Carrying it out again adds nothing.
"""

from base64 import b64decode
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, datetime, time

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from clubs import services as clubs
from clubs import sheets
from clubs.models import Club, Membership
from clubs.sheets import DateOrder, PastResult, Person
from common.errors import Conflict, Invalid
from games import services as games
from games.engine import Rules
from games.models import Match, Result
from ratings import services as ratings
from tournaments.models import Tournament

from .entries import admit
from .import_plans import Change, Line, Matcher, Order, Plan, Question, RatingMove, same_address
from .import_ratings import rating_moves, starting_ratings
from .progress import directing

__all__ = ["LARGEST_FILE", "Order", "Plan", "decoded", "import_results", "import_roster", "run"]

DATES = "dates"
LARGEST_FILE = 1_000_000
_BATCH = 10


def decoded(file: str) -> bytes:
    try:
        return b64decode(file, validate=True)
    except ValueError as error:
        raise Invalid(_("The file is not in base64.")) from error


def run(
    kind: str, director: Player, club: Club, order: Order, tournament: Tournament | None
) -> Plan:
    """Import `members`, `entrants` or `results`."""
    if len(order.source) > LARGEST_FILE:
        raise Invalid(_("The file is larger than 1 MB. Split it."))
    if kind == "results":
        return import_results(director, club, order)
    return import_roster(director, club, order, tournament)


def import_roster(
    director: Player, club: Club, order: Order, tournament: Tournament | None = None
) -> Plan:
    """Add people to the club as guests, and to the tournament if there is one."""
    clubs.require_director(club, director)
    try:
        sheet = sheets.read_roster(order.source)
    except sheets.SheetError as error:
        raise Invalid(error) from error
    if not order.store:
        return _plan_roster(club, order, sheet, tournament)[0]
    with (
        directing(director, tournament, Tournament.Status.OPEN)
        if tournament
        else transaction.atomic()
    ):
        _lock(club)
        plan, people = _plan_roster(club, order, sheet, tournament)
        _require_clear(plan, order)
        starts = {}
        entered = _entered(tournament)
        for person, known in people:
            member = known or clubs.add_guest(club, person.name)
            clubs.note_email(member, person.email)
            if person.rating is not None:
                starts[member.player] = person.rating
            if tournament and member.player_id not in entered:
                admit(tournament, member.player)
        if starts:
            ratings.set_starting_ratings(club, starts)
    plan.stored = True
    return plan


def _plan_roster(
    club: Club, order: Order, sheet: sheets.Sheet[Person], tournament: Tournament | None
) -> tuple[Plan, list[tuple[Person, Membership | None]]]:
    plan = Plan(problems=list(sheet.problems), notes=sheet.notes)
    matcher = Matcher(club, order, plan)
    entered = _entered(tournament)
    people: list[tuple[Person, Membership | None]] = []
    earlier: dict[str, list[Person]] = defaultdict(list)
    taken: set[Membership] = set()
    listed = {name_key(person.name) for person in sheet.rows}
    starts, new_starts = starting_ratings(club), {}
    for written in sheet.rows:
        person = replace(written, name=matcher.spelling(written.name, written.email, listed))
        namesakes = earlier[name_key(person.name)]
        # Only two different addresses show two rows of one name to be two people.
        twins = (p for p in namesakes if tournament or not _other_address(p, person))
        twin = next((p for p in twins if matcher.named(p.name) == matcher.named(person.name)), None)
        if twin:
            if (twin.email, twin.rating) != (person.email, person.rating):
                message = _(
                    "Row %(row)s: %(name)s is also in row %(other)s. "
                    "If they are two people, add an initial."
                )
                plan.problems.append(
                    message % {"row": person.row, "name": person.name, "other": twin.row}
                )
            continue
        namesakes.append(person)
        member = matcher.find(person.row, person.name, person.email)
        if member in taken:
            member = None
        changes = _changes(member, person, starts[member.player_id]) if member else []
        if member and person.rating and person.rating != starts[member.player_id]:
            new_starts[member.player_id] = person.rating
        if member is None:
            action = _("New guest")
        elif tournament:
            action = _("Already entered") if member.player_id in entered else _("Member")
        else:
            action = _("Member, with changes") if changes else _("Already a member")
        adds = member is None or (tournament is not None and member.player_id not in entered)
        plan.lines.append(
            Line(person.row, [person.name, person.email, person.rating], action, adds, changes)
        )
        people.append((person, member))
        taken.update([member] if member else [])
    plan.ratings = rating_moves(club, starts=new_starts)
    return plan, people


def _changes(member: Membership, person: Person, start: float) -> list[Change]:
    changes = []
    if person.email and person.email != member.email:
        changes.append(Change("email", member.email or None, person.email))
    if person.rating and person.rating != start:
        changes.append(Change("starting_rating", start, person.rating))
    return changes


def _other_address(one: Person, other: Person) -> bool:
    return bool(one.email and other.email and not same_address(one.email, other.email))


def _entered(tournament: Tournament | None) -> set[int]:
    entries = tournament.entries.all() if tournament else ()
    return {entry.player_id for entry in entries if entry.is_in}


def import_results(director: Player, club: Club, order: Order) -> Plan:
    """Record matches played before the club came here. They move its own rating list only."""
    clubs.require_director(club, director)
    chosen = order.answers.get(DATES, "")
    try:
        sheet = sheets.read_results(
            order.source, DateOrder(chosen) if chosen in list(DateOrder) else None
        )
    except sheets.AmbiguousDates as doubt:
        options = {str(key): date_format(day, "j F Y") for key, day in doubt.readings.items()}
        text = _("Which day is %(date)s? All dates will be read that way.") % {"date": doubt.text}
        plan = Plan(questions=[Question(DATES, text, options)])
        _require_clear(plan, order)
        return plan
    except sheets.SheetError as error:
        raise Invalid(error) from error
    plan = Plan(problems=list(sheet.problems), notes=sheet.notes)
    matcher = Matcher(club, order, plan)
    players: dict[tuple[int, str], Player] = {}
    copies: Counter[object] = Counter()
    new = []
    for result in sheet.rows:
        if result.day > timezone.localdate():
            plan.problems.append(_("Row %(row)s: the date is in the future.") % {"row": result.row})
            continue
        names = [matcher.spelling(name) for name in (result.winner, result.loser)]
        result = replace(result, winner=names[0], loser=names[1])
        members = [matcher.find(result.row, name) for name in names]
        who = [m.player_id if m else name_key(n) for n, m in zip(names, members, strict=True)]
        if who[0] == who[1]:
            plan.problems.append(
                _("Row %(row)s: winner and loser are one person.") % {"row": result.row}
            )
            continue
        players |= {(result.row, n): m.player for n, m in zip(names, members, strict=True) if m}
        for name in names:
            matcher.remember(name)
        # Two people may play twice in a day, so equal rows are counted rather than merged.
        copies[key := (result.day, result.length, *who)] += 1
        known = [member.player for member in members if member]
        adds = len(known) < 2 or _stored(club, result, known) < copies[key]
        strangers = ", ".join(n for n, m in zip(names, members, strict=True) if not m)
        action = _("New result") if adds else _("Already here")
        if strangers:
            action = _("New result, with new guest %(names)s") % {"names": strangers}
        cells: list[object] = [result.day, *names, result.length, result.event]
        plan.lines.append(Line(result.row, cells, action, adds))
        new += [(result, copies[key])] if adds else []
    _require_clear(plan, order)
    new.sort(key=lambda each: each[0].day)
    plan.ratings = _moves_by_results(club, [result for result, _copy in new], players)
    if order.store:
        _store_results(director, club, new, players)
        plan.stored = True
    return plan


def _moves_by_results(
    club: Club, new: list[PastResult], players: dict[tuple[int, str], Player]
) -> list[RatingMove]:
    guests: dict[str, Player] = {}
    results = []
    for result in new:
        winner, loser = (
            players.get((result.row, name))
            or guests.setdefault(name_key(name), Player(pk=-1 - len(guests), name=name))
            for name in (result.winner, result.loser)
        )
        if not (winner.is_bot or loser.is_bot):
            results.append(
                Result(winner=winner, loser=loser, length=result.length, played_at=_noon(result))
            )
    newcomers = {guest.pk: guest.name for guest in guests.values()}
    return rating_moves(club, results=results, newcomers=newcomers)


def _noon(result: PastResult) -> datetime:
    return datetime.combine(result.day, time(12), UTC)


def _store_results(
    director: Player,
    club: Club,
    new: list[tuple[PastResult, int]],
    players: dict[tuple[int, str], Player],
) -> None:
    """A few at a time, so that play goes on. If it is cut short, importing again does the rest."""
    for start in range(0, len(new), _BATCH):
        with transaction.atomic():
            _lock(club)
            for result, copy in new[start : start + _BATCH]:
                pair = [
                    players.get((result.row, name)) or clubs.guest_named(club, name)
                    for name in (result.winner, result.loser)
                ]
                if _stored(club, result, pair) >= copy:
                    continue
                match = games.create_match(
                    pair,
                    Rules(length=result.length),
                    rated=True,
                    private=club.private,
                    source=Match.Source.OVER_THE_BOARD,
                    club=club,
                    event_name=result.event,
                    time_zone="UTC",
                )
                games.record_result(match, pair[0], author=director, played_at=_noon(result))


def _stored(club: Club, result: PastResult, pair: list[Player]) -> int:
    midnight = datetime.combine(result.day, time(0), UTC)
    return (
        Result.objects.filter(
            club=club,
            winner=pair[0],
            loser=pair[1],
            length=result.length,
            played_at__range=(midnight, datetime.combine(result.day, time.max, UTC)),
        )
        .values("match")
        .distinct()
        .count()
    )


def _require_clear(plan: Plan, order: Order) -> None:
    if order.store and plan.questions:
        raise Conflict(" ".join(question.text for question in plan.questions), code="ambiguous")
    if order.store and plan.problems and not order.skip_bad_rows:
        raise Invalid(" ".join(plan.problems))


def _lock(club: Club) -> None:
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
