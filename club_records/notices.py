from collections.abc import Iterable

from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice, PersonalNotice
from clubs.models import Club


def claim_key(claim_id: int) -> str:
    return f"claim.{claim_id}"


def report_key(report_id: str) -> str:
    return f"friendly.{report_id}"


class Claimed(Notice, kind="guest.claimed"):
    sentence = _("%(player)s says that they are your guest %(guest)s.")
    subject: Club
    player: Player
    guest: Player
    claim: int

    def readers(self) -> Iterable[Player]:
        return self.subject.directors()

    def key(self) -> str:
        return claim_key(self.claim)

    def url(self) -> str:
        return reverse("club_records:guest", args=[self.guest.pk]) if self.guest.pk else ""


class ClaimGranted(PersonalNotice, kind="guest.claim_granted"):
    """`text` is the guest's name, since the guest is no more."""

    sentence = _("%(subject)s agreed: the history of %(text)s is now yours.")


class ClaimRefused(PersonalNotice, kind="guest.claim_refused"):
    sentence = _("%(subject)s did not agree that you are %(text)s.")


class Merged(Notice, kind="guest.merged"):
    """`former` is the name of the guest who is no more. Erasing `player` empties it."""

    sentence = _("The guest %(former)s was merged into %(player)s.")
    logged = True
    subject: Club
    player: Player
    former: str
    claimed: bool = False

    def readers(self) -> Iterable[Player]:
        """An account is told, unless it asked for this and has had its answer."""
        return [] if self.claimed else [self.player]

    def words(self) -> dict[str, object]:
        return super().words() | {"former": self.former or "…"}

    def url(self) -> str:
        if not self.player.pk:
            return ""
        return reverse("club_records:member", args=[self.subject.slug, self.player.pk])


class Renamed(Merged, kind="guest.renamed"):
    sentence = _("The guest %(former)s was renamed, and is %(player)s.")


class Anonymised(Notice, kind="guest.anonymised"):
    sentence = _("A guest was anonymised, and is %(player)s.")
    logged = True
    subject: Club
    player: Player


class RulesChanged(Notice, kind="club.rating_rules"):
    logged = True
    subject: Club
    starting_rating: int
    newcomer_boost: bool

    def describe(self) -> str:
        if self.newcomer_boost:
            line = gettext("Ratings now start at %(starting_rating)s, and newcomers’ move faster.")
        else:
            line = gettext("Ratings now start at %(starting_rating)s, and all move at one speed.")
        return line % self.words()

    def url(self) -> str:
        return reverse("club_ratings", args=[self.subject.slug])


def import_outcome(kind: str, added: int, changed: int) -> list[str]:
    if kind == "results":
        adding = ngettext("%(count)s result was added.", "%(count)s results were added.", added)
    elif kind == "entrants":
        adding = ngettext("%(count)s entrant was added.", "%(count)s entrants were added.", added)
    else:
        adding = ngettext("%(count)s player was added.", "%(count)s players were added.", added)
    changing = ngettext("%(count)s member was changed.", "%(count)s members were changed.", changed)
    sentences = [adding % {"count": intcomma(added)}] if added or not changed else []
    return [*sentences, changing % {"count": intcomma(changed)}] if changed else sentences


class Imported(Notice, kind="batch.stored"):
    sentence = _("Import %(batch)s: %(outcome)s")
    logged = True
    subject: Club
    batch: int
    of: str
    added: int
    changed: int

    def words(self) -> dict[str, object]:
        outcome = " ".join(import_outcome(self.of, self.added, self.changed))
        return super().words() | {"outcome": outcome}

    def url(self) -> str:
        return ""


class Undone(Notice, kind="batch.undone"):
    sentence = _("Import %(batch)s was undone.")
    logged = True
    subject: Club
    batch: int

    def url(self) -> str:
        return ""


class ResultNotice(Notice):
    subject: Club
    result: str
    winner: Player
    loser: Player
    length: int
    loser_points: int | None = None

    def readers(self) -> Iterable[Player]:
        return [self.winner, self.loser]

    def key(self) -> str:
        return report_key(self.result)

    def url(self) -> str:
        return reverse("club_records:result", args=[self.result])

    def words(self) -> dict[str, object]:
        words = super().words()
        if self.loser_points is None:
            outcome = gettext("%(winner)s beat %(loser)s in a match to %(length)s")
        else:
            outcome = gettext("%(winner)s beat %(loser)s %(length)s–%(loser_points)s")
        return words | {"outcome": outcome % words}


class Reported(ResultNotice, kind="friendly.reported"):
    sentence = _("%(actor)s says that %(outcome)s at %(subject)s. Is that right?")

    def readers(self) -> Iterable[Player]:
        """A guest cannot confirm, so the directors are asked."""
        players = [self.winner, self.loser]
        return self.subject.directors() if any(each.is_guest for each in players) else players


class Declined(ResultNotice, kind="friendly.declined"):
    sentence = _("%(actor)s did not agree that %(outcome)s, so it does not count.")

    def url(self) -> str:
        return reverse("club_records:results", args=[self.subject.slug])


class Recorded(ResultNotice, kind="friendly.recorded"):
    sentence = _("A friendly was recorded: %(outcome)s.")
    logged = True


class Confirmed(ResultNotice, kind="friendly.confirmed"):
    sentence = _("A friendly was confirmed: %(outcome)s.")
    logged = True


class Corrected(ResultNotice, kind="result.corrected"):
    sentence = _("A result was corrected: %(outcome)s.")
    logged = True


class Voided(ResultNotice, kind="result.voided"):
    sentence = _("A result was voided, and no longer counts: %(outcome)s.")
    logged = True
