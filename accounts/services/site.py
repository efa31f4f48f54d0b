"""What an administrator chooses for the whole site."""

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, get_random_string

from accounts.models import SiteSettings, User

from .branding import forget_branding
from .players import require_administrator


def site_settings() -> SiteSettings:
    return SiteSettings.objects.defer("logo").first() or SiteSettings()


def edit_site(administrator: User, **changes: object) -> None:
    """Change some fields of the `SiteSettings`."""
    require_administrator(administrator)
    SiteSettings.objects.update_or_create(pk=1, defaults=changes)
    transaction.on_commit(forget_branding)


def set_sign_up(administrator: User, by_invitation: bool) -> None:
    """Open sign-up to anybody, or to those with a new link. An earlier link stops working."""
    edit_site(administrator, invitation=get_random_string(20) if by_invitation else "")


def invitation_path() -> str | None:
    """The link that lets people sign up; None while anybody may."""
    code = site_settings().invitation
    return f"{reverse('accounts:sign_up')}?invitation={code}" if code else None


def is_invited(given: str) -> bool:
    code = site_settings().invitation
    return not code or constant_time_compare(given, code)


def visitors_may_play() -> bool:
    """A site that people join by invitation offers no game to those who have none."""
    chosen = site_settings()
    return chosen.visitors_play and not chosen.invitation
