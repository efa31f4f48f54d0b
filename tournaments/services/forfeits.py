"""Losing without playing, outright or by penalty points. The caller holds the event's lock."""

from collections.abc import Iterator

from accounts.models import Player
from activity.notices import Notice
from games import services as games
from tournaments.models import Entry, Pairing
from tournaments.notices.base import about
from tournaments.notices.pairings import LostByPenalty, Penalised

from . import legs
from .no_shows import excuse_no_shows


def rule_forfeit(pairing: Pairing, loser: Entry | None) -> None:
    """With no loser, both are."""
    winner = None if loser is None else 1 - pairing.sides.index(loser)
    Pairing.objects.filter(pk=pairing.pk).update(ruling=Pairing.Ruling.FORFEIT, ruled_for=winner)
    legs.forget_reports([pairing.pk])


def lift_ruling(pairing: Pairing) -> None:
    Pairing.objects.filter(pk=pairing.pk).update(ruling="", ruled_for=None, opened_at=None)
    excuse_no_shows(pairing)


def give_head_start(
    pairing: Pairing, late: Entry, points: int, actor: Player | None, reason: str
) -> Iterator[Notice]:
    """More than half the length is the match."""
    side = 1 - pairing.sides.index(late)
    head_start = pairing.head_start or [0, 0]
    head_start[side] += points
    Pairing.objects.filter(pk=pairing.pk).update(head_start=head_start)
    yield Penalised(**about(pairing), actor=actor, text=reason, late=late.player, points=points)
    if 2 * head_start[side] > pairing.length:
        rule_forfeit(pairing, late)
        yield LostByPenalty(**about(pairing), actor=actor, winner=pairing.players[side])
    elif leg := legs.open_leg(pairing):
        games.give_points(leg.match, leg.match.players[side], points)
