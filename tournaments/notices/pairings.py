"""What happens to a pairing."""

from collections.abc import Iterable
from dataclasses import field

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player

from .base import EventNotice, PairingNotice, report_key


class OpponentLeft(PairingNotice, kind="pairing.walkover"):
    sentence = _("%(actor)s has left, and gives a walkover.")


class OpponentStruck(PairingNotice, kind="pairing.struck"):
    sentence = _("%(actor)s has left, and their matches count for nobody.")


class PlayNow(PairingNotice, kind="pairing.called"):
    length: int
    table: int | None = None

    def key(self) -> str:
        return self.subject.topic

    def line_for(self, reader: Player) -> str:
        words = self.words() | {"name": self.opponent_of(reader)}
        if self.table:
            return (
                str(_("%(subject)s: you play %(name)s at table %(table)s, to %(length)s.")) % words
            )
        return str(_("%(subject)s: play %(name)s now, to %(length)s.")) % words


class OpponentOfManyLeft(EventNotice, kind="entry.opponent_left"):
    entries: list[int]
    walkovers: bool

    def readers(self) -> Iterable[Player]:
        members = self.subject.members.filter(entry__in=self.entries, until=None)
        return Player.objects.filter(pk__in=members.values("player"))

    def key(self) -> str:
        return ""

    def describe(self) -> str:
        kind = OpponentLeft if self.walkovers else OpponentStruck
        return str(kind.sentence) % {"actor": self.actor}


class PairingOff(PairingNotice, kind="pairing.reseated"):
    sentence = _("%(pairing)s is off, because the draw has changed.")


class Stalled(PairingNotice, kind="pairing.stalled"):
    sentence = _("the players of %(pairing)s both turned up, but have not started.")

    def readers(self) -> Iterable[Player]:
        return self.subject.club.directors()

    def key(self) -> str:
        return report_key(self.pairing)


class Penalised(PairingNotice, kind="pairing.penalty"):
    logged = True
    late: Player
    points: int

    def describe(self) -> str:
        return (
            ngettext(
                "%(late)s gives %(points)s penalty point in %(pairing)s.",
                "%(late)s gives %(points)s penalty points in %(pairing)s.",
                self.points,
            )
            % self.words()
        )


class DecisionNotice(PairingNotice):
    winner: Player

    def words(self) -> dict[str, object]:
        losers = (each for each in self.players if each != self.winner)
        return super().words() | {"loser": next(losers, "")}


class Forfeited(DecisionNotice, kind="pairing.forfeited"):
    sentence = _("%(loser)s forfeited against %(winner)s.")
    logged = True


class LostByPenalty(DecisionNotice, kind="pairing.lost_by_penalty"):
    sentence = _("%(loser)s forfeited against %(winner)s: the penalty exceeds half the match.")
    logged = True


class ResultRecorded(DecisionNotice, kind="pairing.recorded"):
    sentence = _("a director recorded that %(winner)s beat %(loser)s.")


class MatchStopped(DecisionNotice, kind="pairing.stopped"):
    sentence = _("%(pairing)s was stopped, and given to %(winner)s.")
    logged = True


class DisputeSettled(DecisionNotice, kind="pairing.dispute_settled"):
    sentence = _("The dispute in %(pairing)s was settled for %(winner)s.")
    logged = True


class DisputeEnded(DecisionNotice, kind="pairing.dispute_ended"):
    sentence = _("you now agree that %(winner)s beat %(loser)s.")


class ResultReported(DecisionNotice, kind="pairing.reported"):
    """For whoever can answer for the opponent, or if nobody can, for the directors."""

    sentence = _("%(actor)s reports that %(winner)s beat %(loser)s.")
    answering: list[Player] = field(default_factory=list)

    def readers(self) -> Iterable[Player]:
        return self.answering or self.subject.club.directors()

    def key(self) -> str:
        return report_key(self.pairing)

    def line_for(self, reader: Player) -> str:
        if reader not in self.players:
            return super().line_for(reader)
        text = _("%(actor)s reports that %(winner)s won your match. Is that right?")
        return str(text) % self.words()


class Disputed(PairingNotice, kind="pairing.disputed"):
    sentence = _("the result of %(pairing)s is disputed.")

    def readers(self) -> Iterable[Player]:
        return [*self.players, *self.subject.club.directors()]

    def key(self) -> str:
        return report_key(self.pairing)

    def line_for(self, reader: Player) -> str:
        if reader not in self.players:
            return super().line_for(reader)
        text = _("%(actor)s disputes the result that you reported. A director will rule.")
        return str(text) % self.words()
