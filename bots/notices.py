from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.notices import MatchNotice


class NoEngine(MatchNotice, kind="match.no_engine"):
    sentence = _("Your match was cancelled: this site has no engine for its bots to play with.")

    def url(self) -> str:
        return reverse("bots:list")
