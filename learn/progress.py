"""Where a reader's progress is kept: in their account, or for a visitor in a cookie."""

import re
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from learn.course import LESSONS
from learn.services import progress_of, record_progress

COOKIE = "lessons"


def recall(request: HttpRequest) -> dict[str, int]:
    return progress_of(request.user) if request.user.is_authenticated else _in_cookie(request)


def remember(request: HttpRequest, response: HttpResponse, lesson: str, steps: int) -> None:
    if request.user.is_authenticated:
        record_progress(request.user, {lesson: steps})
        return
    progress = _in_cookie(request)
    progress[lesson] = max(steps, progress.get(lesson, 0))
    response.set_cookie(
        COOKIE,
        ".".join(f"{slug}:{done}" for slug, done in progress.items()),
        max_age=timedelta(days=365),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def keep_visitors_progress(request: HttpRequest, user: User, **signal: Any) -> None:
    """Called for every way of signing in, signing up among them."""
    record_progress(user, _in_cookie(request))


def _in_cookie(request: HttpRequest) -> dict[str, int]:
    pairs = re.findall(r"([a-z-]+):([0-9]{1,2})", request.COOKIES.get(COOKIE, ""))
    return {
        slug: min(int(done), len(LESSONS[slug].steps)) for slug, done in pairs if slug in LESSONS
    }
