"""Importing a list of people."""

from collections import defaultdict
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, Protocol

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from clubs import services as clubs
from clubs import sheets
from clubs.models import Club, Membership
from clubs.services.founding import lock
from clubs.sheets import Person
from common.errors import Invalid
from ratings import services as ratings

from .plans import (
    Change,
    Line,
    Matcher,
    Order,
    Plan,
    require_clear,
    same_address,
)
from .rating_moves import rating_moves, starting_ratings


class EntryList(Protocol):
    """An event that the people are to be entered in as well."""

    def held(self, director: Player) -> AbstractContextManager[Any]:
        """A transaction in which it takes entries."""

    def entered(self) -> set[int]:
        """The ids of the players who are in it."""

    def admit(self, player: Player) -> None: ...


def import_roster(
    director: Player, club: Club, order: Order, event: EntryList | None = None
) -> Plan:
    """Add people to the club as guests, and to the event if there is one."""
    clubs.require_director(club, director)
    try:
        sheet = sheets.read_roster(order.source)
    except sheets.SheetError as error:
        raise Invalid(error) from error
    if not order.store:
        return _plan_roster(club, order, sheet, event)[0]
    with event.held(director) if event else transaction.atomic():
        lock(club)
        plan, people = _plan_roster(club, order, sheet, event)
        require_clear(plan, order)
        starts = {}
        entered = event.entered() if event else set()
        for person, known in people:
            member = known or clubs.add_guest(club, person.name)
            clubs.note_email(member, person.email)
            if person.rating is not None:
                starts[member.player] = person.rating
            if event and member.player_id not in entered:
                event.admit(member.player)
        if starts:
            ratings.set_starting_ratings(club, starts)
    plan.stored = True
    return plan


def _plan_roster(
    club: Club, order: Order, sheet: sheets.Sheet[Person], event: EntryList | None
) -> tuple[Plan, list[tuple[Person, Membership | None]]]:
    plan = Plan(problems=list(sheet.problems), notes=sheet.notes)
    matcher = Matcher(club, order, plan)
    entered = event.entered() if event else set()
    people: list[tuple[Person, Membership | None]] = []
    earlier: dict[str, list[Person]] = defaultdict(list)
    taken: set[Membership] = set()
    listed = {name_key(person.name) for person in sheet.rows}
    starts, new_starts = starting_ratings(club), {}
    for written in sheet.rows:
        person = replace(written, name=matcher.spelling(written.name, written.email, listed))
        namesakes = earlier[name_key(person.name)]
        # Only two different addresses show two rows of one name to be two people.
        twins = (p for p in namesakes if event or not _other_address(p, person))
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
        elif event:
            action = _("Already entered") if member.player_id in entered else _("Member")
        else:
            action = _("Member, with changes") if changes else _("Already a member")
        adds = member is None or (event is not None and member.player_id not in entered)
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
