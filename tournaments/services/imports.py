"""Bringing a director's spreadsheets into a club: members, entrants and past results.

Each import first makes a `Plan`, which stores nothing. Carrying it out again adds nothing.
"""

from base64 import b64decode
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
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
from .progress import directing

NEW = "new"
DATES = "dates"
LARGEST_FILE = 1_000_000
_BATCH = 10


@dataclass(frozen=True)
class Question:
    """Something that the file leaves open. The answer is one of the keys of `options`."""

    key: str
    text: str
    options: dict[str, str]


@dataclass(frozen=True)
class Line:
    row: int
    cells: list[object]
    action: str
    adds: bool


@dataclass
class Plan:
    lines: list[Line] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    stored: bool = False

    @property
    def added(self) -> int:
        return sum(line.adds for line in self.lines)


@dataclass(frozen=True)
class Order:
    """What to import, with the director's answers so far."""

    source: bytes | str
    answers: Mapping[str, str] = field(default_factory=dict)
    store: bool = False
    skip_bad_rows: bool = False


class _Matcher:
    """Finds who a name means among a club's members, and asks when it cannot know."""

    def __init__(self, club: Club, order: Order, plan: Plan) -> None:
        self.club, self.answers, self.plan = club, order.answers, plan
        self.members: dict[str, list[Membership]] = defaultdict(list)
        for member in club.memberships.select_related("player").order_by("id"):
            for key in {name_key(member.player.name), name_key(member.known_as)}:
                self.members[key].append(member)

    def find(self, row: int, name: str, email: str | None = None) -> Membership | None:
        """None for somebody new, or while the question is open."""
        namesakes = self.members[name_key(name)]
        same = [m for m in namesakes if email and m.email.casefold() == email.casefold()]
        if len(same) == 1 or not namesakes:
            return same[0] if same else None
        if len(namesakes) == 1 and not (email and namesakes[0].email):
            return namesakes[0]
        options = {str(member.player_id): member.description for member in namesakes}
        if email:
            options[NEW] = _("Somebody new")
        key = f"row-{row}-{name_key(name)}"
        if self.answers.get(key) not in options:
            text = _("Row %(row)s: who is %(name)s?") % {
                "row": row,
                "name": f"{name} {email or ''}".strip(),
            }
            self.plan.questions.append(Question(key, text, options))
        return next((m for m in namesakes if str(m.player_id) == self.answers.get(key)), None)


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
    plan = Plan(problems=list(sheet.problems))
    matcher = _Matcher(club, order, plan)
    entered = _entered(tournament)
    people: list[tuple[Person, Membership | None]] = []
    earlier: dict[str, list[Person]] = defaultdict(list)
    taken: set[Membership] = set()
    for person in sheet.rows:
        namesakes = earlier[name_key(person.name)]
        # Only two different addresses show two rows of one name to be two people.
        twin = next((p for p in namesakes if tournament or not _other_address(p, person)), None)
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
        if member is None:
            action = _("New guest")
        elif tournament:
            action = _("Already entered") if member.player_id in entered else _("Member")
        else:
            action = _("Already a member")
        adds = member is None or (tournament is not None and member.player_id not in entered)
        plan.lines.append(
            Line(person.row, [person.name, person.email, person.rating], action, adds)
        )
        people.append((person, member))
        taken.update([member] if member else [])
    return plan, people


def _other_address(one: Person, other: Person) -> bool:
    return bool(one.email and other.email and one.email.casefold() != other.email.casefold())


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
    plan = Plan(problems=list(sheet.problems))
    matcher = _Matcher(club, order, plan)
    players: dict[tuple[int, str], Player] = {}
    copies: Counter[object] = Counter()
    new = []
    for result in sheet.rows:
        if result.day > timezone.localdate():
            plan.problems.append(_("Row %(row)s: the date is in the future.") % {"row": result.row})
            continue
        names = (result.winner, result.loser)
        members = [matcher.find(result.row, name) for name in names]
        if members[0] and members[0] == members[1]:
            plan.problems.append(
                _("Row %(row)s: winner and loser are one person.") % {"row": result.row}
            )
            continue
        players |= {(result.row, n): m.player for n, m in zip(names, members, strict=True) if m}
        who = [m.player_id if m else name_key(n) for n, m in zip(names, members, strict=True)]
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
    if order.store:
        _require_clear(plan, order)
        _store_results(director, club, sorted(new, key=lambda each: each[0].day), players)
        plan.stored = True
    return plan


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
                noon = datetime.combine(result.day, time(12), UTC)
                games.record_result(match, pair[0], author=director, played_at=noon)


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
