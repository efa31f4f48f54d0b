"""The site's name and logo, which every page shows without asking the database."""

from contextlib import suppress
from dataclasses import dataclass
from email.utils import formataddr, parseaddr
from functools import cached_property, lru_cache
from hashlib import sha256

from django.conf import settings
from django.core.cache import cache
from django.templatetags.static import static
from django.urls import reverse
from redis import RedisError

from accounts.logos import ICONS
from accounts.models import SiteSettings

CACHE_KEY = "branding"
# A change clears the cache. This is for one that goes round it, such as a restore.
CACHED_SECONDS = 300


@dataclass(frozen=True)
class Branding:
    """`logo_version` changes with the logo, and is empty while there is none."""

    name: str
    logo_version: str

    @cached_property
    def icons(self) -> dict[str, str]:
        """The address of each icon, which a browser may keep for ever if it names a version."""
        query = f"?v={self.logo_version}" if self.logo_version else ""
        return {name: reverse("accounts:icon", args=[name]) + query for name in ICONS}

    @property
    def small_icon(self) -> str:
        return self.icons["64"] if self.logo_version else static("img/icon.svg")

    @property
    def sender(self) -> str:
        """Whom mail is from: the site by name, unless the operator has given another."""
        name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
        return formataddr((name or self.name, address))


# The same one again, so that its addresses are worked out once.
_branding = lru_cache(maxsize=1)(Branding)


def branding(*, ask_database: bool = True) -> Branding:
    with suppress(RedisError):
        if cached := cache.get(CACHE_KEY):
            return _branding(*cached)
    if not ask_database:
        return Branding(SiteSettings().name, "")
    chosen = SiteSettings.objects.first() or SiteSettings()
    values = chosen.name, sha256(chosen.logo).hexdigest()[:12] if chosen.logo else ""
    with suppress(RedisError):
        cache.set(CACHE_KEY, values, CACHED_SECONDS)
    return Branding(*values)


def forget_branding() -> None:
    with suppress(RedisError):
        cache.delete(CACHE_KEY)
