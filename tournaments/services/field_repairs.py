"""Changing who is in an event that has started."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import name_key
from common.errors import Conflict
from tournaments.draws import Flight, Format, State, graphs
from tournaments.models import Entry, Leg, Pairing, Tournament

from . import legs
from .access import Consequences, log, refresh, require_status
from .entries import admit, named, require_self_or_director
from .progress import STARTED, changing, directing
from .reconciling import clear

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
    busy = {pk for pair in begun.values_list("pairing__first", "pairing__second") for pk in pair}
    called = tournament.pairings.filter(state=State.READY).values_list("first", "second")
    waiting = {pk for pair in called for pk in pair}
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
) -> None:
    """Somebody else takes over an entry, with its record. Played matches stay their players'."""
    tournament = entry.tournament
    with directing(director, tournament, RUNNING, confirm=confirm):
        _require_drawn(entry)
        new = named(director, tournament.club, player, guest)
        for other in tournament.entries.filter(name_key=name_key(new.name)):
            if other.pk in tournament.seeds:
                raise Conflict(_("%(name)s is already in this tournament.") % {"name": new})
            other.delete()
        unplayed = [pairing for pairing in entry.pairings() if not pairing.is_settled]
        for leg in Leg.objects.filter(pairing__in=unplayed, receipt=None):
            if legs.has_begun(leg) and not confirm:
                line = _("%(pairing)s is in play, and will be called off.")
                raise Consequences([line % {"pairing": leg.pairing}])
            legs.strike(leg, director, reason)
        clear([pairing.pk for pairing in unplayed])
        words = {"new": new, "old": entry}
        log(tournament, director, _("%(new)s takes the place of %(old)s.") % words, reason)
        entry.player, entry.name_key = new, name_key(new.name)
        entry.status, entry.left_at = Entry.Status.ENTERED, None
        entry.save()


def withdraw(actor: Player, entry: Entry, *, reason: str, confirm: bool = False) -> None:
    """Take a player out of what is left, on their own word or a director's."""
    require_self_or_director(actor, entry)
    tournament = entry.tournament
    with changing(tournament, actor, confirm=confirm):
        require_status(tournament, RUNNING)
        own = Leg.objects.filter(pairing__in=entry.pairings(), match__status="playing")
        if own.exists() and actor == entry.player:
            raise Conflict(_("Finish or resign your match first."))
        _take_out(entry, Entry.Status.WITHDRAWN, confirm)
        log(tournament, actor, _("%(name)s withdrew.") % {"name": entry}, reason)


def leave_for_good(entry: Entry, reason: str) -> None:
    """Withdraw a player whose account is going, if the event still expects anything of them."""
    tournament = entry.tournament
    with changing(tournament):
        if tournament.is_running and entry.is_in and entry.pk in tournament.seeds:
            _take_out(entry, Entry.Status.WITHDRAWN, confirm=True)
            log(tournament, None, _("%(name)s withdrew.") % {"name": entry}, reason)


def disqualify(director: Player, entry: Entry, *, reason: str, confirm: bool = False) -> None:
    """Out of every flight, and placed last. The matches that they won stay won."""
    with directing(director, entry.tournament, *STARTED, confirm=confirm):
        _take_out(entry, Entry.Status.DISQUALIFIED, confirm)
        log(entry.tournament, director, _("%(name)s was disqualified.") % {"name": entry}, reason)


def _take_out(entry: Entry, status: str, confirm: bool) -> None:
    _require_drawn(entry)
    if entry.status in (status, Entry.Status.DISQUALIFIED):
        raise Conflict(_("%(name)s is already out.") % {"name": entry})
    unplayed = [p for p in entry.pairings() if not p.is_settled and len(p.sides) == 2]
    if not confirm:
        lines = [_("%(name)s will play no further match in this tournament.") % {"name": entry}]
        lines += [_("%(pairing)s will be a walkover.") % {"pairing": p} for p in unplayed]
        if status == Entry.Status.DISQUALIFIED:
            lines.append(_("They will be placed last. Their finished matches stand."))
        raise Consequences(lines)
    entry.status, entry.left_at = status, entry.left_at or timezone.now()
    entry.save()
    if entry.tournament.kind.is_paired_by_round:
        # Coming back in a later round must not reopen this one.
        for pairing in unplayed:
            pairing.ruling, pairing.ruled_for = Pairing.Ruling.FORFEIT, int(pairing.first == entry)
            pairing.save()


def reinstate(director: Player, entry: Entry, *, reason: str, confirm: bool = False) -> None:
    """Undo a withdrawal or a disqualification. Swiss rounds missed meanwhile earn nothing."""
    with directing(director, entry.tournament, *STARTED, confirm=confirm):
        _require_drawn(entry)
        if not entry.has_left:
            raise Conflict(_("%(name)s has not left.") % {"name": entry})
        entry.status, entry.left_at = Entry.Status.ENTERED, None
        entry.save()
        log(entry.tournament, director, _("%(name)s is back in.") % {"name": entry}, reason)


def _require_drawn(entry: Entry) -> None:
    if entry.pk not in entry.tournament.seeds:
        raise Conflict(_("%(name)s is not in the draw.") % {"name": entry})
    refresh(entry)
