"""Making an import's guests, a few at a time."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Max

from accounts.names import name_key
from clubs.models import Club, Membership
from clubs.services.founding import lock
from clubs.services.guests import add_guests


class NewGuests:
    """Made before the plan, so that it knows whom the same import, sent twice, has added since."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.latest = club.memberships.aggregate(latest=Max("pk"))["latest"] or 0
        self.arrivals: dict[str, list[Membership]] = defaultdict(list)

    def add(self, people: Sequence[tuple[str, str | None]]) -> list[Membership]:
        """From names and addresses, in the caller's transaction."""
        lock(self.club)
        for member in self.club.memberships.filter(pk__gt=self.latest).select_related("player"):
            self.latest = max(self.latest, member.pk)
            if member.player.is_guest:
                self.arrivals[name_key(member.player.name)].append(member)
        found = [self._arrived(name) for name, __ in people]
        missing = [person for person, member in zip(people, found, strict=True) if not member]
        made = add_guests(self.club, missing)
        self.latest = max([self.latest, *(member.pk for member in made)])
        return [member or made.pop(0) for member in found]

    def _arrived(self, name: str) -> Membership | None:
        namesakes = self.arrivals.get(name_key(name))
        return namesakes.pop(0) if namesakes else None
