"""Importing a list of people."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from club_records.aliases import alias
from club_records.models import Alias, Batch, ImportedPerson
from clubs import services as clubs
from clubs import sheets
from clubs.models import Club, Membership
from clubs.services.guests import add_guests
from clubs.sheets import Person
from ratings import services as ratings
from ratings.forecast import forecast
from ratings.models import Start
from ratings.standings import starts_of

from .batches import count, in_held_steps
from .figures import Figures
from .matching import Matcher, same_address
from .plans import Change, Line, Order, Plan, require_clear
from .reading import read_sheet

_STEP = 30


class EntryList(Protocol):
    """An event that the people are to be entered in as well."""

    @property
    def event_id(self) -> str: ...

    def entered(self) -> set[int]:
        """The ids of the players who are in it."""

    def check(self, players: Sequence[Player]) -> None:
        """Refuse, unless it could take all these, of whom some are not stored yet."""

    def admit(self, director: Player, players: Sequence[Player]) -> None: ...


class _Listed(NamedTuple):
    written: Person
    member: Membership | None
    start: Start | None
    line: Line


def import_roster(club: Club, order: Order, batch: Batch | None, event: EntryList | None) -> Plan:
    """Add people to the club as guests, and to the event if there is one."""
    plan = Plan(order.answers)
    rows = read_sheet(plan, sheets.ROSTER_ROLES, partial(sheets.read_roster, order.source))
    planner = _Planner(club, order, plan, rows, event)
    done = set(batch.people.values_list("row", flat=True)) if batch else set()
    listed = [each for each in map(planner.place, rows) if each and each.written.row not in done]
    require_clear(plan, order)
    if starts := {e.member.player_id: e.start for e in listed if e.member and e.start}:
        plan.ratings = forecast(club, starts=starts)
    if batch and event:
        people = (e.member.player if e.member else Player(name=e.written.name) for e in listed)
        event.check([player for player in people if player.pk not in planner.entered])
    if batch and (plan.added or plan.changed):
        progress = order.progress_over(len(listed))
        in_held_steps(batch, listed, _STEP, lambda lot: _store(batch, lot, event), progress)
    return plan


class _Planner:
    def __init__(
        self, club: Club, order: Order, plan: Plan, rows: list[Person], event: EntryList | None
    ) -> None:
        self.plan, self.event = plan, event
        self.matcher = Matcher(club, plan, members_only=event is not None)
        self.figures, self.starts = Figures(club, order, plan, rows), starts_of(club)
        self.entered = event.entered() if event else set()
        self.names = {name_key(person.name) for person in rows}
        self.earlier: dict[str, list[Person]] = defaultdict(list)
        self.taken: dict[Player, str] = {}

    def place(self, written: Person) -> _Listed | None:
        """Give a row its line in the plan. None if nothing is to be stored of it."""
        name = self.matcher.spelling(written.name, written.email, self.names)
        person = replace(written, name=name)
        if self._is_twin(person):
            return None
        if person.rating_date and person.rating_date > timezone.localdate():
            self.plan.problems.append(
                _("Row %(row)s: the date is in the future.") % {"row": person.row}
            )
            return None
        player, key = self.matcher.find(person.row, name, person.email), name_key(name)
        if player and self.taken.get(player) == key:
            player = None  # A namesake, with another address.
        if reason := self._reason_to_pass_over(player, name):
            self._line(person, reason, False, [])
            return None
        member = self.matcher.members[player.pk] if player else None
        old = self.starts.get(player.pk) if player else None
        start, changes = self.figures.start_for(person, old), []
        if member:
            self.taken[member.player] = key
            if person.email and person.email != member.email:
                changes.append(Change("email", member.email or None, person.email))
            changes += self.figures.changes(old, start) if start else []
        if member is None:
            action = _("New guest")
        elif self.event:
            action = _("Already entered") if member.player_id in self.entered else _("Member")
        else:
            action = _("Member, with changes") if changes else _("Already a member")
        adds = member is None or (self.event is not None and member.player_id not in self.entered)
        return _Listed(written, member, start, self._line(person, action, adds, changes))

    def _reason_to_pass_over(self, player: Player | None, name: str) -> str:
        if player is None:
            return _("Has left the club") if self.matcher.stays_removed(name) else ""
        if player.pk not in self.matcher.members:
            return _("Has left the club")
        # After a merge a sheet may have both names, and the one that was kept speaks for them.
        own = name_key(player.name)
        if player in self.taken or (own != name_key(name) and own in self.names):
            return _("The same person as %(name)s") % {"name": player}
        return ""

    def _is_twin(self, person: Person) -> bool:
        """Only two different addresses show two rows of one name to be two people."""
        namesakes, named = self.earlier[name_key(person.name)], self.matcher.named
        twins = (p for p in namesakes if self.event or not _other_address(p, person))
        twin = next((p for p in twins if named(p.name) == named(person.name)), None)
        if twin is None:
            namesakes.append(person)
        elif replace(twin, row=person.row, name=person.name) != person:
            message = _(
                "Row %(row)s: %(name)s is also in row %(other)s. "
                "If they are two people, add an initial."
            )
            words = {"row": person.row, "name": person.name, "other": twin.row}
            self.plan.problems.append(message % words)
        return twin is not None

    def _line(self, person: Person, action: str, adds: bool, changes: list[Change]) -> Line:
        day = person.rating_date or (self.figures.day if person.rating else None)
        cells: list[object] = [person.name, person.email, person.rating, person.experience, day]
        self.plan.lines.append(Line(person.row, cells, action, adds, changes))
        return self.plan.lines[-1]


def _other_address(one: Person, other: Person) -> bool:
    return bool(one.email and other.email and not same_address(one.email, other.email))


def _store(batch: Batch, lot: Sequence[_Listed], event: EntryList | None) -> None:
    club = batch.club
    made = add_guests(club, [(e.written.name, e.written.email) for e in lot if not e.member])
    people = []
    for written, known, start, line in lot:
        member = known or made.pop(0)
        person = ImportedPerson(batch=batch, row=written.row, player=member.player, start=start)
        person.created, person.entered = known is None, event is not None and line.adds
        if written.email and written.email != member.email:
            person.email_before, person.email_after = member.email, written.email
            clubs.note_email(member, written.email)
        if start:
            start.player = member.player
        people.append(person)
    ratings.add_starts(club, [each.start for each in lot if each.start])
    ImportedPerson.objects.bulk_create(people)
    Alias.objects.bulk_create(
        alias(club.pk, each.written.name, person.player, batch)
        for each, person in zip(lot, people, strict=True)
    )
    if event:
        event.admit(batch.director, [person.player for person in people if person.entered])
    count(batch, sum(e.line.adds for e in lot), sum(bool(e.line.changes) for e in lot))
