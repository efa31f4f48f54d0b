"""Who may sign up."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, get_random_string

from accounts.models import SiteSettings, User

from .players import require_administrator


def set_sign_up(administrator: User, by_invitation: bool) -> None:
    """Open sign-up to anybody, or to those with a new link. An earlier link stops working."""
    require_administrator(administrator)
    code = get_random_string(20) if by_invitation else ""
    SiteSettings.objects.update_or_create(pk=1, defaults={"invitation": code})


def invitation_path() -> str | None:
    """The link that lets people sign up; None while anybody may."""
    code = _code()
    return f"{reverse('accounts:sign_up')}?invitation={code}" if code else None


def is_invited(given: str) -> bool:
    code = _code()
    return not code or constant_time_compare(given, code)


def visitors_may_play() -> bool:
    """A site that people join by invitation offers no game to those who have none."""
    chosen = SiteSettings.objects.defer("logo").first() or SiteSettings()
    return chosen.visitors_play and not chosen.invitation


def _code() -> str:
    return SiteSettings.objects.values_list("invitation", flat=True).first() or ""
