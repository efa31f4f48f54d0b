"""How often something may be done. Limits by address leave room for a whole club on one wifi."""

import hashlib
import logging
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _
from redis import RedisError

from common.errors import TooMany

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    seconds: int

    def count(self, who: object) -> None:
        """Count one more for `who`, and raise `TooMany` if that is over the limit."""
        if not settings.RATE_LIMITS:
            return
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = f"limit:{self.name}:{window}:{hashlib.sha256(str(who).encode()).hexdigest()[:24]}"
        try:
            count = 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        except (RedisError, ValueError) as error:
            # A lost counter must not stop play.
            logger.warning("Could not count %s: %s", self.name, error)
            return
        if count > self.times:
            raise self.refusal(self.seconds - elapsed)

    def refusal(self, wait: int) -> TooMany:
        message = _("That was too often. Try again in %(seconds)s seconds.")
        return TooMany(message % {"seconds": wait}, retry_after=wait)


def address_of(request: HttpRequest) -> str:
    """The client's address. Behind a trusted proxy, uvicorn has put the forwarded one here."""
    return str(request.META.get("REMOTE_ADDR", ""))
