from django.utils.translation import gettext_lazy as _

from games.notices import MatchNotice


class UnratedOnly(MatchNotice, kind="match.unrated_only"):
    sentence = _("%(opponent)s is one of the demo’s bots, and plays unrated matches only.")
