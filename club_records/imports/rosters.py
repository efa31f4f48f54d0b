"""Importing a list of people."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from clubs import services as clubs
from clubs import sheets
from clubs.models import Club, Membership
from clubs.sheets import Person
from common.errors import Invalid
from common.steps import in_steps
from ratings import services as ratings

from .new_guests import NewGuests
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

_STEP = 50


class EntryList(Protocol):
    """An event that the people are to be entered in as well."""

    def entered(self) -> set[int]:
        """The ids of the players who are in it."""

    def check(self, players: Sequence[Player]) -> None:
        """Refuse, unless it could take all these, of whom some are not stored yet."""

    def admit(self, director: Player, players: Sequence[Player]) -> None: ...


def import_roster(
    director: Player, club: Club, order: Order, event: EntryList | None = None
) -> Plan:
    """Add people to the club as guests, and to the event if there is one."""
    clubs.require_director(club, director)
    try:
        sheet = sheets.read_roster(order.source)
    except sheets.SheetError as error:
        raise Invalid(error) from error
    guests = NewGuests(club)
    plan, people = _plan_roster(club, order, sheet, event)
    if not order.store:
        return plan
    require_clear(plan, order)
    entered = event.entered() if event else set()
    if event:
        players = [known.player if known else Player(name=person.name) for person, known in people]
        event.check([player for player in players if player.pk not in entered])
    starts, old_starts = {}, starting_ratings(club)

    def store(lot: Sequence[tuple[Person, Membership | None]]) -> None:
        made = guests.add([(person.name, person.email) for person, known in lot if not known])
        members = [known or made.pop(0) for __, known in lot]
        for (person, __), member in zip(lot, members, strict=True):
            clubs.note_email(member, person.email)
            if person.rating is not None and person.rating != old_starts[member.player_id]:
                starts[member.player] = person.rating
        if event:
            event.admit(director, [m.player for m in members if m.player_id not in entered])

    in_steps(people, _STEP, store, order.progress_over(len(people)))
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
