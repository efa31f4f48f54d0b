"""Who a name in a sheet means."""

from collections import defaultdict
from collections.abc import Collection
from operator import itemgetter

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key, with_name
from club_records import aliases
from clubs.models import Club, Membership
from games.models import Seat

from .likeness import NearNames
from .plans import NEW, Plan, Question

_REMOVED = "removed"


class Matcher:
    """Looks among the members, then among former names and people, and asks when it cannot know."""

    def __init__(self, club: Club, plan: Plan, *, members_only: bool = False) -> None:
        self.club, self.plan, self.members_only = club, plan, members_only
        members = club.memberships.select_related("player").order_by("id")
        self.members = {member.player_id: member for member in members}
        self.by_name: dict[str, list[tuple[str, Membership]]] = defaultdict(list)
        self.near = NearNames()
        for member in self.members.values():
            for name in filter(None, (member.player.name, member.known_as)):
                self.by_name[name_key(name)].append((name, member))
                self.near.add(name)
        self.former = aliases.players_by_digest(club)
        seated = Seat.objects.filter(match__club=club).values("player")
        for player in Player.objects.filter(pk__in=seated).exclude(memberships__club=club):
            self.former.setdefault(aliases.digest(club.pk, player.name), set()).add(player)
        self._spellings: dict[str, str] = {}
        self._looked_up: dict[str, tuple[list[Membership], set[Player] | None]] = {}

    def named(self, name: str) -> list[Membership]:
        """The members who have this name now."""
        return self._look_up(name)[0]

    def ever_named(self, name: str) -> list[int]:
        """The ids of all whom it has meant in this club."""
        members, former = self._look_up(name)
        return list({*(each.player_id for each in members), *(each.pk for each in former or ())})

    def spelling(self, name: str, email: str | None = None, others: Collection[str] = ()) -> str:
        """The known name that this one is taken for, which is usually itself.

        `others` are the keys of names that are known to be other people's.
        """
        if self.ever_named(name):
            return name
        key = name_key(name)
        if key not in self._spellings:
            self._spellings[key] = self._respelt(name, email, others)
        return self._spellings[key]

    def find(self, row: int, name: str, email: str | None = None) -> Player | None:
        """None for somebody new, or while the question is open."""
        namesakes = self.named(name)
        if not namesakes:
            return self._former(name)
        same = [member for member in namesakes if same_address(member.email, email)]
        if len(same) == 1:
            return same[0].player
        if len(namesakes) == 1 and not (email and namesakes[0].email):
            return namesakes[0].player
        options = {str(member.player_id): member.description for member in namesakes}
        if email:
            options[NEW] = _("Somebody new")
        words = {"row": row, "name": f"{name} {email or ''}".strip()}
        text = _("Row %(row)s: who is %(name)s?") % words
        answer = self.plan.ask(Question(f"row-{row}-{name_key(name)}", text, options))
        return next((each.player for each in namesakes if str(each.player_id) == answer), None)

    def ask_if_renamed(self, name: str, pk: int) -> None:
        """If the director says so, a name that the club does not know means this player."""
        player = Player.objects.get(pk=pk)
        text = _("%(name)s has results in this file that the club has for %(other)s. Who is it?")
        options = {str(pk): player.name, NEW: _("Somebody new")}
        question = Question(
            f"was-{name_key(name)}", text % {"name": name, "other": player}, options
        )
        if self.plan.ask(question) == str(pk):
            self._looked_up[name] = ([self.members[pk]] if pk in self.members else []), {player}

    def stays_removed(self, name: str) -> bool:
        """Whether it is a guest whom a director removed, and does not want back."""
        if self.members_only or self._look_up(name) != ([], set()):
            return False
        options = {_REMOVED: _("Leave them out"), NEW: _("Add them again")}
        text = _("%(name)s was removed from the club.") % {"name": name}
        return self.plan.ask(Question(f"removed-{name_key(name)}", text, options, _REMOVED)) != NEW

    def _look_up(self, name: str) -> tuple[list[Membership], set[Player] | None]:
        if name not in self._looked_up:
            found = with_name(name, self.by_name.get(name_key(name), ()), itemgetter(0))
            members = list(dict.fromkeys(member for __, member in found))
            self._looked_up[name] = members, self.former.get(aliases.digest(self.club.pk, name))
        return self._looked_up[name]

    def _respelt(self, name: str, email: str | None, others: Collection[str]) -> str:
        near = self.near.near(name)
        free = [known for known in near if name_key(known) not in others]
        sure = [k for k in free if any(same_address(m.email, email) for m in self.named(k))]
        sure = sure or [known for known in self.near.respelt(name) if known in free]
        options = {f"as-{known}": known for known in near} | {NEW: _("Somebody new")}
        if len(set(sure)) > 1:
            text, usual = _("Who is %(name)s?"), ""
        elif sure:
            text, usual = _("%(name)s is another spelling of a name in the club."), f"as-{sure[0]}"
        else:
            text, usual = _("%(name)s is nearly the name of somebody else."), NEW
        question = Question(f"name-{name_key(name)}", text % {"name": name}, options, usual)
        if near and (answer := self.plan.ask(question)) not in ("", NEW):
            return options[answer]
        self.near.add(name)
        return name

    def _former(self, name: str) -> Player | None:
        players = {
            str(player.pk): player
            for player in sorted(self._look_up(name)[1] or (), key=lambda each: each.pk)
            if not player.is_bot and (player.pk in self.members or not self.members_only)
        }
        if not players:
            return None
        options = {
            key: player.name
            if player.pk in self.members
            else _("%(name)s, who is not a member now") % {"name": player}
            for key, player in players.items()
        }
        one = len(players) == 1
        text = _("The club has known %(name)s before.") if one else _("Who is %(name)s?")
        question = Question(
            f"former-{name_key(name)}",
            text % {"name": name},
            options | {NEW: _("Somebody new")},
            next(iter(players)) if one else "",
        )
        return players.get(self.plan.ask(question))


def same_address(one: str | None, other: str | None) -> bool:
    return bool(one and other and one.casefold() == other.casefold())
