"""What a match puts in its players' inboxes: one line for how it stands, and one for its chat."""

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.categories import Category
from activity.notices import PersonalNotice
from games.models import Match
from games.terms import describe_length, describe_variant


def chat_key(match: Match) -> str:
    return f"{match.topic}.chat"


class MatchNotice(PersonalNotice):
    subject: Match
    opponent: Player
    category = Category.MATCHES

    def key(self) -> str:
        return self.subject.topic

    def words(self) -> dict[str, object]:
        match = self.subject
        terms = (describe_variant(match.variant), describe_length(match.length).lower())
        return super().words() | {"terms": ", ".join(filter(None, terms))}


class Challenged(MatchNotice, kind="match.challenged"):
    sentence = _("%(opponent)s challenges you (%(terms)s).")


class RematchOffered(MatchNotice, kind="match.rematch_offered"):
    sentence = _("%(opponent)s offers you a rematch.")


class MatchReady(MatchNotice, kind="match.ready"):
    sentence = _("Your match against %(opponent)s is ready (%(terms)s).")


class OpponentWaiting(MatchNotice, kind="match.opponent_waiting"):
    sentence = _("%(opponent)s is waiting for you at the board.")


class OpponentLeft(MatchNotice, kind="match.opponent_left"):
    sentence = _("%(opponent)s waited for you at the board, and has left.")


class YourTurn(MatchNotice, kind="match.your_turn"):
    sentence = _("It is your turn against %(opponent)s.")


_OUTCOMES = {
    "ended": _("Your match against %(opponent)s has ended."),
    "won": _("You won your match against %(opponent)s, %(own)s–%(other)s."),
    "lost": _("You lost your match against %(opponent)s, %(own)s–%(other)s."),
    "won_timeout": _("You won your match: %(opponent)s ran out of time."),
    "lost_timeout": _("You lost your match against %(opponent)s on time."),
    "won_forfeit": _("You won your match: %(opponent)s forfeited."),
    "lost_forfeit": _("You forfeited your match against %(opponent)s by not turning up in time."),
    "won_resigned": _("You won your match: %(opponent)s resigned."),
    "expired": _("Your match against %(opponent)s did not start in time, and was called off."),
    "declined": _("%(opponent)s declined your challenge."),
    "called_off": _("Your match against %(opponent)s was called off."),
}


class MatchEnded(MatchNotice, kind="match.ended"):
    outcome: str
    own: int
    other: int

    def describe(self) -> str:
        return str(_OUTCOMES[self.outcome]) % self.words()


class ChatLeft(MatchNotice, kind="match.chat_left"):
    sentence = _("%(opponent)s wrote in your match: “%(text)s”")
    quotes_actor = True

    def key(self) -> str:
        return chat_key(self.subject)

    def url(self) -> str:
        return f"{super().url()}#chat"
