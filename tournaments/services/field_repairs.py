"""Changing who is in an event that has started."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from clubs import services as clubs
from common.errors import Conflict
from tournaments.draws import Flight, Format, State, graphs
from tournaments.draws.round_robin import leaves_too_early
from tournaments.models import Entry, Leg, Pairing, Tournament

from . import legs
from .access import log, refresh, require_status
from .entries import admit, named, require_self_or_director
from .no_shows import put_back
from .notices import retract, tell_entrant, tell_players
from .progress import STARTED, changing, directing
from .reconciling import clear, spare_from_deadline
from .state import snapshot

RUNNING = Tournament.Status.RUNNING


def add_latecomer(
    director: Player,
    tournament: Tournament,
    *,
    reason: str,
    player: str = "",
    guest: str = "",
    opponent: str = "",
    confirm: bool = False,
) -> Entry:
    """Put somebody into a bye (`opponent`'s, or the best one for it), or into a running Swiss."""
    with directing(director, tournament, RUNNING, confirm=confirm):
        bye = _bye_for_latecomer(tournament, opponent)
        entry = admit(tournament, named(director, tournament.club, player, guest))
        if tournament.kind.is_paired_by_round:
            tournament.seeds.append(entry.pk)
            if bye:
                Pairing.objects.filter(pk=bye.pk).update(second=entry)
        elif bye:
            tournament.seeds[_empty_seed(tournament, bye)] = entry.pk
        text = (
            _("%(name)s came late and plays %(other)s.")
            if bye
            else _("%(name)s joins from the next round.")
        )
        log(tournament, director, text % {"name": entry, "other": bye and bye.sides[0]}, reason)
    return entry


def open_byes(tournament: Tournament) -> list[Pairing]:
    """Byes that a latecomer could fill, best first: the lowest seed who has not played on."""
    byes = tournament.pairings.filter(flight=Flight.MAIN, state=State.BYE, winner__left_at=None)
    byes = byes.exclude(winner=None).select_related("first__player", "second__player")
    if tournament.kind.is_paired_by_round:
        latest = tournament.pairings.order_by("round").last()
        return list(byes.filter(round=latest.round)) if latest and not tournament.round_due else []
    if not tournament.kind.is_bracket:
        return []
    begun = Leg.objects.filter(pairing__tournament=tournament).exclude(match__status="waiting")
    busy = _seated_in(tournament.pairings.filter(legs__in=begun))
    waiting = _seated_in(tournament.pairings.filter(state=State.READY))
    return sorted(
        byes.filter(round=1),
        key=lambda p: (
            p.winner_id in busy,
            p.winner_id in waiting,
            -tournament.seeds.index(p.winner_id),
        ),
    )


def _bye_for_latecomer(tournament: Tournament, opponent: str) -> Pairing | None:
    if tournament.kind in (Format.ROUND_ROBIN, Format.GROUPS):
        raise Conflict(_("All pairings are fixed, so a latecomer can only be a substitute."))
    if tournament.kind == Format.LIVES and tournament.pairings.filter(round=2).exists():
        raise Conflict(_("After round one, a latecomer would have more lives than is fair."))
    byes = open_byes(tournament)
    if opponent:
        byes = [bye for bye in byes if bye.sides[0].name_key == name_key(opponent)]
        if not byes:
            raise Conflict(_("%(name)s has no bye to fill.") % {"name": opponent})
    if not byes and tournament.kind.is_bracket:
        raise Conflict(_("The draw has no bye left, so a latecomer can only be a substitute."))
    return byes[0] if byes else None


def _empty_seed(tournament: Tournament, bye: Pairing) -> int:
    nodes = graphs.build(tournament.spec, len(tournament.seeds), tournament.seat_swaps)
    sources = next(node.sources for node in nodes if node.key == bye.key)
    numbers = [source.number for source in sources if isinstance(source, graphs.Seed)]
    return next(number for number in numbers if tournament.seeds[number] is None)


def substitute(
    director: Player,
    entry: Entry,
    *,
    reason: str,
    player: str = "",
    guest: str = "",
    confirm: bool = False,
    version: str = "",
) -> None:
    """Somebody else takes over an entry, with its record. Played matches stay their players'."""
    tournament = entry.tournament
    with directing(director, tournament, RUNNING, confirm=confirm) as consequences:
        _require_drawn(entry, version)
        new = named(director, tournament.club, player, guest)
        for other in tournament.entries.filter(name_key=name_key(new.name)):
            if other.pk in tournament.seeds:
                raise Conflict(_("%(name)s is already in this tournament.") % {"name": new})
            other.delete()
        text = _("%(new)s takes the place of %(old)s.") % {"new": new, "old": entry}
        unplayed = [pairing for pairing in entry.pairings() if not pairing.is_settled]
        consequences += _reports_among(unplayed)
        for leg in Leg.objects.filter(pairing__in=unplayed, receipt=None):
            if legs.has_begun(leg):
                line = _("%(pairing)s is in play, and will be called off.")
                consequences.append(line % {"pairing": leg.pairing})
            legs.strike(leg, director, reason)
        clear([pairing.pk for pairing in unplayed])
        spare_from_deadline(tournament, [pairing.pk for pairing in unplayed])
        log(tournament, director, text, reason)
        tell_entrant(entry, text, director, reason)
        entry.player, entry.name_key = new, name_key(new.name)
        put_back(entry)
        tell_entrant(entry, text, director)


def withdraw(
    actor: Player, entry: Entry, *, reason: str, confirm: bool = False, version: str = ""
) -> None:
    """Take a player out of what is left, on their own word or a director's."""
    require_self_or_director(actor, entry)
    tournament = entry.tournament
    with changing(tournament, actor, confirm=confirm) as consequences:
        require_status(tournament, RUNNING)
        _require_drawn(entry, version)
        own = Leg.objects.filter(pairing__in=entry.pairings(), match__status="playing")
        if own.exists() and actor == entry.player:
            raise Conflict(_("Finish or resign your match first."))
        consequences += _take_out(entry, Entry.Status.WITHDRAWN)
        log(tournament, actor, _("%(name)s withdrew.") % {"name": entry}, reason)
        tell_entrant(entry, _("you were withdrawn."), actor, reason)


def leave_for_good(entry: Entry, reason: str) -> None:
    """Withdraw a player whose account is going, if the event still expects anything of them."""
    tournament = entry.tournament
    with changing(tournament):
        refresh(entry)
        if tournament.is_running and entry.is_in and entry.pk in tournament.seeds:
            _take_out(entry, Entry.Status.WITHDRAWN)
            log(tournament, None, _("%(name)s withdrew.") % {"name": entry}, reason)


def disqualify(
    director: Player, entry: Entry, *, reason: str, confirm: bool = False, version: str = ""
) -> None:
    """Out of every flight, placed last, and holding no title. The matches they won stay won."""
    with directing(director, entry.tournament, *STARTED, confirm=confirm) as consequences:
        _require_drawn(entry, version)
        consequences += _take_out(entry, Entry.Status.DISQUALIFIED)
        log(entry.tournament, director, _("%(name)s was disqualified.") % {"name": entry}, reason)
        tell_entrant(entry, _("you were disqualified."), director, reason)


def _take_out(entry: Entry, status: str) -> list[str]:
    """Gives what follows from it."""
    if entry.status in (status, Entry.Status.DISQUALIFIED):
        raise Conflict(_("%(name)s is already out.") % {"name": entry})
    if not entry.has_left:
        entry.left_at, entry.vacancy = timezone.now(), _vacancy(entry)
    entry.status, entry.missed_round = status, None
    entry.save()
    unplayed = [p for p in entry.pairings() if not p.is_settled and len(p.sides) == 2]
    lines = [_("%(name)s will play no further match in this tournament.") % {"name": entry}]
    lines += _reports_among(unplayed)
    if entry.vacancy and entry.tournament.kind == Format.GROUPS:
        lines.append(_("They will not qualify, so the next in their group can."))
    if _loses_results(entry):
        line = _("They have played under half their matches, so their results will not count.")
        lines.append(line)
        news = _("%(name)s has left, and their matches count for nobody.") % {"name": entry}
    else:
        walkovers = [p for p in unplayed if not (entry.vacancy and p.is_knockout)]
        lines += [_("%(pairing)s will be a walkover.") % {"pairing": p} for p in walkovers]
        news, unplayed = _("%(name)s has left, and gives a walkover.") % {"name": entry}, walkovers
    for pairing in unplayed:
        tell_players(pairing, news, entry.player)
        if entry.tournament.kind.is_paired_by_round:
            # Coming back in a later round must not reopen this one.
            pairing.ruling, pairing.ruled_for = Pairing.Ruling.FORFEIT, int(pairing.first == entry)
            pairing.save()
    retract(pairing.topic for pairing in unplayed)
    if status == Entry.Status.DISQUALIFIED:
        lines.append(_("They will be placed last, and hold no title. No rating changes."))
    return lines


def _reports_among(pairings: list[Pairing]) -> list[str]:
    line = _("The result reported for %(pairing)s will be void.")
    return [line % {"pairing": each} for each in pairings if each.reported_by is not None]


def _loses_results(entry: Entry) -> bool:
    own = [pairing.state for pairing in entry.pairings() if not pairing.is_knockout]
    is_passed_over = entry.vacancy == Entry.Vacancy.PASSED_OVER
    return is_passed_over and leaves_too_early(own.count(State.PLAYED), len(own))


def _vacancy(entry: Entry) -> str:
    """What becomes of a leaver's place. No knockout match that has begun is undone for it."""
    tournament = entry.tournament
    if tournament.kind == Format.ROUND_ROBIN:
        return Entry.Vacancy.PASSED_OVER
    if tournament.kind != Format.GROUPS:
        return ""
    groups = tournament.pairings.filter(flight=Flight.GROUP)
    knockout = tournament.pairings.exclude(flight=Flight.GROUP)
    begun = knockout.filter(
        Q(legs__match__status__in=["playing", "finished"])
        | Q(reported_by__isnull=False)
        | ~Q(ruling="")
    )
    under_way = _seated_in(begun)
    stage_goes_on = groups.filter(state__in=[State.PENDING, State.READY]).exists()
    stage_goes_on = stage_goes_on or bool(snapshot(tournament).layout.play_offs_due)
    group = _seated_in(entry.pairings().filter(flight=Flight.GROUP))
    if stage_goes_on and not group & under_way:
        return Entry.Vacancy.PASSED_OVER
    keeps_seat = entry.pk in (under_way if stage_goes_on else _seated_in(knockout))
    return "" if keeps_seat else Entry.Vacancy.REPLACED


def _seated_in(pairings: QuerySet[Pairing]) -> set[int]:
    return {pk for pair in pairings.values_list("first", "second") for pk in pair if pk}


def reinstate(
    actor: Player, entry: Entry, *, reason: str, confirm: bool = False, version: str = ""
) -> None:
    """Undo a withdrawal or a disqualification. A Swiss no-show can do this for themselves.

    In a Swiss they take the empty seat of this round's bye. Rounds missed earn nothing.
    """
    require_self_or_director(actor, entry)
    tournament = entry.tournament
    with changing(tournament, actor, confirm=confirm):
        refresh(entry)
        if not (entry.missed_round and tournament.is_running):
            clubs.require_director(tournament.club, actor)
        _require_drawn(entry, version)
        if not entry.has_left:
            raise Conflict(_("%(name)s has not left.") % {"name": entry})
        put_back(entry)
        text = _("%(name)s is back in.") % {"name": entry}
        if bye := _bye_to_come_back_to(entry):
            Pairing.objects.filter(pk=bye.pk).update(second=entry)
            text = _("%(name)s is back in, and plays %(other)s.") % {
                "name": entry,
                "other": bye.first,
            }
        log(tournament, actor, text, reason)
        tell_entrant(entry, _("you are back in."), actor)


def _bye_to_come_back_to(entry: Entry) -> Pairing | None:
    tournament = entry.tournament
    if not (tournament.kind.is_paired_by_round and tournament.is_running):
        return None
    alive = {row.entrant for row in snapshot(tournament).layout.standings if row.still_in}
    paired = set(entry.pairings().values_list("round", flat=True))
    byes = (bye for bye in open_byes(tournament) if bye.round not in paired)
    return next(byes, None) if entry.pk in alive else None


def _require_drawn(entry: Entry, version: str) -> None:
    require_status(entry.tournament, *STARTED)
    if entry.pk not in entry.tournament.seeds:
        raise Conflict(_("%(name)s is not in the draw.") % {"name": entry})
    refresh(entry, version)
