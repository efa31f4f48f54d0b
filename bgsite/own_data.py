"""A player's own data: taking a copy, and deleting the account. Both reach into every app."""

import json
from collections.abc import Iterable, Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player, User
from analysis.models import Mistake, Performance
from clubs import services as clubs
from clubs.models import Membership
from common.errors import Conflict
from games import services as games
from games.engine import Kind, allowed_actions
from games.exports import match_file
from games.models import Match, Result
from games.queries import matches_in_hand
from tournaments import services as tournaments
from tournaments.models import Claim, Entry, Tournament


def write_copy(user: User, file: IO[bytes]) -> None:
    """A zip of `account.json` and a file for each of the player's matches that has moves."""
    player = user.player
    theirs = Q(seats__player=player) | Q(imported__owner=player)
    matches = Match.objects.filter(pk__in=Match.objects.filter(theirs).values("pk"))
    readable = matches.exclude(source=Match.Source.OVER_THE_BOARD).exclude(status="cancelled")
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(
            "account.json", json.dumps(_account(user), cls=DjangoJSONEncoder, indent=1)
        )
        for match in readable.with_players().iterator(chunk_size=200):
            name, text = match_file(match, "mat")
            archive.writestr(f"matches/{name}", text)


def _account(user: User) -> dict[str, Any]:
    player = user.player
    lists: dict[str, Iterable[Any]] = {
        "clubs": player.memberships.values("club__name", "role", "known_as", "email", "joined_at"),
        "ratings": player.ratings.values("club__name", "value", "experience"),
        "rating_changes": player.rating_changes.values("match", "club__name", "before", "change"),
        "wins": _results(player.wins.all()),
        "losses": _results(player.losses.all()),
        "tournaments": player.entries.values("tournament__name", "status", "place"),
        "performances": Performance.objects.filter(seat__player=player).values(),
        "lessons": user.lesson_progress.values("lesson", "steps"),
        "chat": player.chat_lines.values("match", "room", "text", "at"),
        "inbox": player.notifications.values("text", "created_at"),
        "blocks": player.blocks.values("blocked__name"),
        "reports_made": player.reports_made.values("subject__name", "text", "created_at"),
    }
    return {
        "name": player.name,
        "email": user.email,
        "bot": player.automated,
        "joined": user.date_joined,
        "preferences": accounts.preferences_of(player),
        **{name: list(rows) for name, rows in lists.items()},
    }


def _results(results: QuerySet[Result]) -> Iterator[dict[str, Any]]:
    columns = ("match", "played_at", "winner__name", "loser__name", "length", "score", "ending")
    for *values, dated in results.exclude(current_for=None).values_list(
        *columns, "match__date_known"
    ):
        yield dict(zip(columns, values, strict=True)) | ({} if dated else {"played_at": None})


def delete_account(user: User) -> None:
    """Remove a person. Their seats stay, without their name, so others' histories stay whole."""
    player = user.player
    _require_successors(user)
    _leave_play(player)
    with transaction.atomic():
        clubs.report_lost_owner(player)
        Match.objects.filter(imported__owner=player).delete()
        guests = list(player.file_names.values_list("guest", flat=True))
        for own in (
            player.file_names,
            player.uploads,
            player.chat_lines,
            player.open_challenges,
            player.memberships,
            player.applications,
            player.removals,
            Claim.objects.filter(player=player),
            Mistake.objects.filter(seat__player=player),
        ):
            own.all().delete()
        Player.objects.filter(pk__in=guests, seats=None).delete()
        name = player.name
        accounts.erase(player)
        accounts.hold_name(name)
        tournaments.erase_name(player, name)
        player.entries.update(name_key=player.name.casefold())


def _require_successors(user: User) -> None:
    others = User.objects.exclude(pk=user.pk).filter(is_active=True)
    if user.is_superuser and not others.filter(is_superuser=True).exists():
        raise Conflict(_("You are the only administrator. Make somebody else one first."))
    for owned in user.player.memberships.filter(role=Membership.Role.OWNER):
        if owned.club.memberships.filter(player__user__in=others).exists():
            raise Conflict(_("Hand %(club)s to another member first.") % {"club": owned.club})


def _leave_play(player: Player) -> None:
    for mine in matches_in_hand(player):
        can_cancel = Kind.CANCEL in allowed_actions(mine.match.state, mine.seat)
        games.act(mine.match.id, player, Kind.CANCEL if can_cancel else Kind.RESIGN)
    for entry in player.entries.filter(tournament__status=Tournament.Status.OPEN):
        tournaments.remove_entry(player, entry)
    running = Q(tournament__status=Tournament.Status.RUNNING, status=Entry.Status.ENTERED)
    for entry in player.entries.filter(running):
        tournaments.advance(entry.tournament)
        tournaments.leave_for_good(entry, _("Account deleted."))
