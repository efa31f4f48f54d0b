"""Importing a club's past results."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, time

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from clubs import services as clubs
from clubs import sheets
from clubs.models import Club
from clubs.sheets import DateOrder, PastResult
from common.errors import Invalid
from common.steps import in_steps
from games.models import Result
from games.services.past import PastMatch, store_past_matches
from ratings import services as ratings

from .new_guests import NewGuests
from .plans import Line, Matcher, Order, Plan, Question, RatingMove, require_clear
from .rating_moves import rating_moves

DATES = "dates"
_STEP = 25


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
        require_clear(plan, order)
        return plan
    except sheets.SheetError as error:
        raise Invalid(error) from error
    plan = Plan(problems=list(sheet.problems), notes=sheet.notes)
    guests = NewGuests(club)
    stored = _stored(club, sheet.rows)
    today = timezone.localdate()
    matcher = Matcher(club, order, plan)
    players: dict[tuple[int, str], Player] = {}
    copies: Counter[object] = Counter()
    new = []
    for result in sheet.rows:
        if result.day > today:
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
        adds = stored[key] < copies[key]
        strangers = ", ".join(n for n, m in zip(names, members, strict=True) if not m)
        action = _("New result") if adds else _("Already here")
        if strangers:
            action = _("New result, with new guest %(names)s") % {"names": strangers}
        cells: list[object] = [result.day, *names, result.length, result.event]
        plan.lines.append(Line(result.row, cells, action, adds))
        new += [(result, copies[key])] if adds else []
    require_clear(plan, order)
    new.sort(key=lambda each: each[0].day)
    plan.ratings = _moves_by_results(club, [result for result, _copy in new], players)
    if order.store:
        _store_results(director, guests, new, players, order)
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
    guests: NewGuests,
    new: list[tuple[PastResult, int]],
    players: dict[tuple[int, str], Player],
    order: Order,
) -> None:
    """A few at a time, so that play goes on. If it is cut short, importing again does the rest."""
    club, made = guests.club, dict[str, Player]()

    def store(lot: Sequence[tuple[PastResult, int]]) -> None:
        names = [(each.row, name) for each, __ in lot for name in (each.winner, each.loser)]
        strangers = {
            name_key(name): name for row, name in reversed(names) if (row, name) not in players
        }
        strangers = {key: name for key, name in strangers.items() if key not in made}
        members = guests.add([(name, None) for name in strangers.values()])
        made.update(zip(strangers, (member.player for member in members), strict=True))
        past, stored = [], _stored(club, [each for each, __ in lot])
        for each, copy in lot:
            winner, loser = (
                players.get((each.row, n)) or made[name_key(n)] for n in (each.winner, each.loser)
            )
            if stored[each.day, each.length, winner.pk, loser.pk] < copy:
                past.append(PastMatch(winner, loser, each.length, _noon(each), each.event))
        store_past_matches(club, director, past)

    in_steps(new, _STEP, store, order.progress_over(len(new)))
    ratings.pull_results(take_over=True)


def _stored(club: Club, results: Sequence[PastResult]) -> Counter[object]:
    """How many matches the club has on these days, by day, length, winner and loser."""
    days = [each.day for each in results]
    if not days:
        return Counter()
    span = datetime.combine(min(days), time(0), UTC), datetime.combine(max(days), time.max, UTC)
    revisions = Result.objects.filter(club=club, played_at__range=span)
    rows = set(revisions.values_list("played_at", "length", "winner", "loser", "match"))
    return Counter((at.astimezone(UTC).date(), *rest) for at, *rest, __ in rows)
