"""How a service refuses. Pages, the API and sockets each show a refusal in their own way."""

import logging
from collections.abc import Sequence

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)


class Refusal(Exception):
    """`detail` is a sentence for a person, and `code` a word for a program."""

    status = 400
    code = "invalid"

    def __init__(self, detail: object, code: str | None = None) -> None:
        self.detail = str(detail)
        self.code = code or self.code
        super().__init__(self.detail)


class Invalid(Refusal):
    pass


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class NotFound(Refusal):
    status = 404
    code = "not_found"


class Conflict(Refusal):
    status = 409
    code = "conflict"


class Consequences(Conflict):
    """What an action would do that cannot be undone. Asking again with `confirm` does it."""

    code = "confirm"

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = list(lines)
        super().__init__(" ".join([*lines, _("Confirm to go ahead.")]))


class Unavailable(Refusal):
    status = 503
    code = "unavailable"


class TooMany(Refusal):
    status = 429
    code = "throttled"

    def __init__(self, detail: object, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


def as_refusal(error: Exception) -> Exception:
    """A database that is down or full is no fault in the code: it is logged, and said plainly."""
    if not isinstance(error, OperationalError | InterfaceError):
        return error
    logger.error("The database failed: %s", error)
    return Unavailable(
        _("The site cannot reach its database, or its disk is full. Try again soon.")
    )
