from collections.abc import Iterable, Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from activity.notices import Notice
from common.errors import Conflict, Invalid
from tournaments.draws import State
from tournaments.fields import Entrant
from tournaments.models import Entry, Pairing
from tournaments.notices.base import PairingNotice
from tournaments.ruling import Offer, PairingRuling
from tournaments.services import boards, legs
from tournaments.services.reconciling import clear
from tournaments.services.state import store_field


class Swapped(PairingNotice, kind="pairing.swapped"):
    sentence = _("%(one)s and %(other)s changed places.")
    logged = True
    one: Player
    other: Player


class Swap(PairingRuling):
    """`player` changes places with `other`, from another unplayed pairing of the same round.

    On a board, that is a team-mate on another board of the same match.
    """

    name = "swap"
    title = _("Swap a player")
    help = _("With somebody from another unplayed pairing of this round.")
    position = 100
    fields = {
        "player": Entrant(_("Move"), among=lambda it: it.subject.sides),
        "other": Entrant(_("To the place of"), among=lambda it: it.others()),
    }

    def wording(self) -> tuple[StrOrPromise, StrOrPromise]:
        if self.subject.board:
            return self.title, _("With a team-mate on another unplayed board of this match.")
        return _("Swap a team") if self.tournament.has_teams else self.title, self.help

    def others(self) -> list[Entry]:
        free = (
            each for each in self._round() if each != self.subject and not self._why_fixed(each)
        )
        return [entry for each in free for entry in each.sides]

    def obstacle(self) -> str:
        if not (self.subject.board or self.tournament.spec.can_swap(self.subject.flight)):
            return gettext("Everybody meets everybody here, so there is nothing to swap.")
        return self._why_fixed(self.subject)

    def offers(self) -> Iterator[Offer]:
        return (offer for offer in super().offers() if {"player", "other"} <= set(offer.inputs))

    def apply(self, player: Entry, other: Entry) -> Iterator[Notice]:
        # Somebody who has re-entered is in two, of which the one that they lost is decided.
        in_order = sorted(self._round(), key=lambda pairing: not self._why_fixed(pairing))
        seated = {entry: pairing for pairing in in_order for entry in pairing.sides}
        for entry in (player, other):
            if entry not in seated:
                raise Invalid(_("%(name)s is not in this round.") % {"name": entry})
        pairings = seated[player], seated[other]
        if self.subject not in pairings or pairings[0] == pairings[1]:
            raise Invalid(_("Choose a player from this pairing, and one from another."))
        for pairing in pairings:
            if obstacle := self._why_fixed(pairing):
                raise Conflict(obstacle)
            legs.take_back(pairing, self.actor)
        sides = [int(seated[entry].first != entry) for entry in (player, other)]
        if not self.subject.board:
            clear([pairing.pk for pairing in pairings])
            slots = [(pairing.key, side) for pairing, side in zip(pairings, sides, strict=True)]
            store_field(self.seen, self.seen.spec.with_swap(self.seen.field, *slots))
        elif player.team_id != other.team_id:
            raise Invalid(_("Choose two players of the same team."))
        else:
            for board, side, person in zip(pairings, sides, (other, player), strict=True):
                boards.reseat(board, side, person, self.actor)
        yield Swapped(
            subject=self.tournament,
            pairing=self.subject.pk,
            players=[each for pairing in pairings for each in pairing.players],
            **self.signed,
            one=player.player,
            other=other.player,
        )

    def _round(self) -> Iterable[Pairing]:
        pairing = self.subject
        same = self.tournament.pairings.filter(flight=pairing.flight, round=pairing.round)
        same = same.filter(team_match=pairing.team_match_id, board__lte=self.tournament.team_size)
        return same.with_players()

    def _why_fixed(self, pairing: Pairing) -> str:
        if pairing.is_settled and pairing.state != State.BYE:
            return gettext("%(pairing)s is already decided.") % {"pairing": pairing}
        if pairing.key in self.seen.begun:
            return gettext("%(pairing)s has already begun.") % {"pairing": pairing}
        return ""
