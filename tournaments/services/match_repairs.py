"""What a director does to matches that are still to be decided, and to the whole room."""

from contextlib import suppress
from datetime import UTC, datetime

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.names import name_key
from clubs import services as clubs
from common import live
from common.errors import Conflict, Forbidden, Invalid
from common.limits import Limit
from games import services as games
from games.models import Match
from tournaments.draws import State
from tournaments.models import Leg, LogLine, Pairing, Tournament

from . import legs
from .access import log, refresh, require_status, require_unsettled, side_named, side_of
from .notices import log_ruling, tell_entrants, tell_players
from .progress import changing, directing, follow_up, pair_round, ruling_on
from .reconciling import clear
from .results import rule_forfeit

RUNNING = Tournament.Status.RUNNING
ANNOUNCEMENTS = Limit("announcements", 60, 3600)


def swap(
    director: Player, pairing: Pairing, *, player: str, other: str, reason: str, version: str = ""
) -> None:
    """`player` changes places with `other`, from another unplayed pairing of the same round."""
    tournament = pairing.tournament
    with ruling_on(director, pairing, RUNNING, version=version):
        if not pairing.is_knockout and not tournament.kind.is_paired_by_round:
            raise Conflict(_("Everybody meets everybody here, so there is nothing to swap."))
        chairs = [_chair(pairing, player), _chair(pairing, other)]
        (one, one_side), (two, two_side) = chairs
        if pairing not in (one, two) or one == two:
            raise Invalid(_("Choose a player from this pairing, and one from another."))
        for each in (one, two):
            if each.state != State.BYE and each.is_settled:
                raise Conflict(_("%(pairing)s is already decided.") % {"pairing": each})
            _withdraw_match(each, director, whole_series=True)
            if each.reported_by is not None:
                raise Conflict(_("%(pairing)s has a reported result.") % {"pairing": each})
        text = _("%(one)s and %(other)s changed places.") % {"one": player, "other": other}
        for each in (one, two):
            tell_players(each, text, director, reason)
        clear([one.pk, two.pk])
        if pairing.is_knockout:
            tournament.swaps.append([one.key, one_side, two.key, two_side])
        else:
            columns = ("first", "second")
            moving = [getattr(each, columns[side]) for each, side in chairs]
            for (each, side), entry in zip(chairs, reversed(moving), strict=True):
                Pairing.objects.filter(pk=each.pk).update(**{columns[side]: entry, "winner": None})
        log(tournament, director, text, reason)


def _chair(pairing: Pairing, name: str) -> tuple[Pairing, int]:
    key = name_key(name)
    same_round = pairing.tournament.pairings.filter(flight=pairing.flight, round=pairing.round)
    found = same_round.filter(Q(first__name_key=key) | Q(second__name_key=key)).first()
    if found is None:
        raise Invalid(_("%(name)s is not in this round.") % {"name": name})
    return found, int(not found.first or found.first.name_key != key)


def _withdraw_match(pairing: Pairing, author: Player, *, whole_series: bool = False) -> None:
    """Take back a match that was opened but has not begun."""
    for leg in pairing.legs.all() if whole_series else pairing.legs.filter(receipt=None):
        if legs.has_begun(leg):
            raise Conflict(_("%(pairing)s has already begun.") % {"pairing": pairing})
        legs.strike(leg, author)


def put_off(director: Player, pairing: Pairing, *, reason: str, version: str = "") -> None:
    """Leave a match for the players to play when they agree. Nobody is a no-show meanwhile."""
    _rearrange(director, pairing, _("%(pairing)s is put off."), reason, version, put_off=True)


def call(director: Player, pairing: Pairing, *, reason: str, version: str = "") -> None:
    """Have a match that was put off played now."""
    _rearrange(
        director, pairing, _("%(pairing)s is to be played now."), reason, version, put_off=False
    )


def move(director: Player, pairing: Pairing, *, mode: str, reason: str, version: str = "") -> None:
    """Have one match played online in an over-the-board event, or the other way round."""
    online = mode == Tournament.Mode.ONLINE
    if online and any(entry.player.is_guest for entry in pairing.sides):
        raise Invalid(_("A guest has no account to play online with."))
    text = (
        _("%(pairing)s is played online.") if online else _("%(pairing)s is played over the board.")
    )
    _rearrange(director, pairing, text, reason, version, mode=mode)


def _rearrange(
    director: Player, pairing: Pairing, text: str, reason: str, version: str, **changes: object
) -> None:
    with ruling_on(director, pairing, RUNNING, version=version):
        require_unsettled(pairing)
        if all(getattr(pairing, name) == value for name, value in changes.items()):
            return
        if changes.get("put_off") is False and pairing.tournament.is_past_deadline:
            raise Conflict(_("The deadline has passed, so both would forfeit. Move it first."))
        _withdraw_match(pairing, director)
        Pairing.objects.filter(pk=pairing.pk).update(opened_at=None, **changes)
        log_ruling(pairing, director, text % {"pairing": pairing}, reason)


def play_now(player: Player, pairing: Pairing) -> Match:
    """Open a league match, or one that was put off. If the opponent does not come, it lapses."""
    with changing(pairing.tournament):
        refresh(pairing)
        if side_of(pairing, player) is None:
            raise Forbidden(_("Only its players can open a match."))
        require_status(pairing.tournament, RUNNING)
        require_unsettled(pairing)
        if leg := legs.open_leg(pairing):
            return leg.match
        if pairing.tournament.paused or not pairing.by_agreement or pairing.is_over_the_board:
            raise Conflict(_("This match cannot be opened now."))
        return legs.new_leg(pairing, online=True).match


def add_time(
    director: Player,
    pairing: Pairing,
    *,
    seconds: int,
    reason: str,
    player: str = "",
    version: str = "",
) -> None:
    """Add to one player's clock, or both. Before the match begins, to the time to turn up."""
    with ruling_on(director, pairing, RUNNING, version=version):
        match = _online_match(pairing)
        sides = [side_named(pairing, player)] if player else [0, 1]
        if match.status != Match.Status.WAITING:
            for side in sides:
                games.add_time(match, match.players[side], seconds)
        elif match.state.ready_by is None:
            raise Conflict(_("This match has no time limit for turning up."))
        else:
            games.set_ready_by(match, datetime.fromtimestamp(match.state.ready_by + seconds, UTC))
        words = {"seconds": seconds, "names": ", ".join(str(pairing.sides[s]) for s in sides)}
        log_ruling(
            pairing,
            director,
            _("%(seconds)s seconds were added for %(names)s.") % words,
            reason,
        )


def pause_match(director: Player, pairing: Pairing, *, reason: str, version: str = "") -> None:
    with ruling_on(director, pairing, RUNNING, version=version):
        if (match := _online_match(pairing)).state.pause.held:
            return
        games.hold(match)
        log_ruling(pairing, director, _("%(pairing)s is paused.") % {"pairing": pairing}, reason)


def resume_match(
    director: Player, pairing: Pairing, *, reason: str = "", version: str = ""
) -> None:
    with ruling_on(director, pairing, RUNNING, version=version):
        if not (match := _online_match(pairing)).state.pause.held:
            return
        games.release(match)
        log_ruling(pairing, director, _("%(pairing)s goes on.") % {"pairing": pairing}, reason)


def _online_match(pairing: Pairing) -> Match:
    if leg := legs.open_leg(pairing):
        return leg.match
    raise Conflict(_("%(pairing)s has no match open on the site.") % {"pairing": pairing})


def penalise(
    director: Player, pairing: Pairing, *, player: str, points: int, reason: str, version: str = ""
) -> None:
    """Give a late player's opponent a head start. More than half the length is the match."""
    with ruling_on(director, pairing, RUNNING, version=version):
        require_unsettled(pairing)
        give_head_start(pairing, side_named(pairing, player), points, director, reason)


def give_head_start(
    pairing: Pairing, late: int, points: int, author: Player | None, reason: str
) -> None:
    leg = legs.open_leg(pairing)
    if leg and legs.has_begun(leg):
        raise Conflict(_("Penalty points are given before a match begins."))
    head_start = pairing.head_start or [0, 0]
    head_start[1 - late] += points
    Pairing.objects.filter(pk=pairing.pk).update(head_start=head_start)
    text = ngettext(
        "%(name)s gives %(count)s penalty point in %(pairing)s.",
        "%(name)s gives %(count)s penalty points in %(pairing)s.",
        points,
    )
    words = {"name": pairing.sides[late], "count": points, "pairing": pairing}
    log_ruling(pairing, author, text % words, reason)
    if 2 * head_start[1 - late] > pairing.length:
        why = _("Penalty points exceed half the match.")
        log_ruling(pairing, author, rule_forfeit(pairing, late), why)
    elif leg:
        games.give_points(leg.match, leg.match.players[1 - late], points)


def pause_all(director: Player, tournament: Tournament, *, reason: str) -> None:
    """Stop every clock, and open no match, until `resume_all`."""
    _set_paused(director, tournament, True, _("Play is paused."), reason)


def resume_all(director: Player, tournament: Tournament, *, reason: str = "") -> None:
    _set_paused(director, tournament, False, _("Play goes on."), reason)


def _set_paused(
    director: Player, tournament: Tournament, paused: bool, text: str, reason: str
) -> None:
    with directing(director, tournament, RUNNING):
        if tournament.paused == paused:
            return
        tournament.paused = paused
        for leg in Leg.objects.filter(pairing__tournament=tournament, receipt=None):
            # A match may have ended this very moment.
            with suppress(Invalid):
                (games.hold if paused else games.release)(leg.match)
        log(tournament, director, text, reason)
    tell_entrants(tournament, f"{text} {reason}".strip(), f"{tournament.topic}.pause")


def start_round(director: Player, tournament: Tournament) -> None:
    """Pair the next round of a Swiss or lives event whose rounds do not follow by themselves."""
    with directing(director, tournament, RUNNING):
        if not tournament.round_due:
            raise Conflict(_("No round is waiting to be paired."))
    pair_round(tournament)
    follow_up(tournament)


def announce(director: Player, tournament: Tournament, *, text: str) -> None:
    clubs.require_director(tournament.club, director)
    if director.user and director.user.is_muted:
        raise Forbidden(_("You cannot write to others while you are muted."))
    ANNOUNCEMENTS.count(director.pk)
    LogLine.objects.create(tournament=tournament, author=director, text=text, announcement=True)
    live.nudge(tournament.topic)
    tell_entrants(tournament, text, author=director)
