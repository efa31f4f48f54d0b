"""A form that is sent twice, by a double click, a reload or a retry, is acted on once.

`{% csrf_token %}` gives each form on each page a random key. The first request with a key and some
content takes a receipt, and a copy of it gets the first one's answer. A form that was refused, or
only previewed, gives its receipt back. A request without a key, as from a script, is left alone.
"""

import hashlib
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import wraps
from http.cookies import SimpleCookie
from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from redis import RedisError

from common.errors import Conflict
from common.middleware import refusal_page
from common.models import Submission

logger = logging.getLogger(__name__)
View = Callable[..., HttpResponse]

KEY_FIELD = "form_key"
KEPT_FOR = timedelta(days=30)
# A browser drops the answer to a double click's first half, with its login or its new token. The
# second half needs it whole, but it may hold a secret, so it is kept briefly and only in the cache.
ANSWER_SECONDS = 10
LONGEST_WAIT_SECONDS = 10


def acts_without_redirect(view: View) -> View:
    """Marks a view that answers a successful POST with a page, where others redirect."""

    @wraps(view)
    def marked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        _visit(request).acted = response.status_code == 200
        return response

    return marked


@dataclass
class _Visit:
    """What the middleware keeps about one request."""

    receipt: Submission | None = None
    earlier_messages: int = 0
    acted: bool = False
    cookies: SimpleCookie = field(default_factory=SimpleCookie)


def _visit(request: HttpRequest) -> _Visit:
    visit: _Visit = request.META.setdefault("bgsite.submission", _Visit())
    return visit


class SubmitOnce(MiddlewareMixin):
    """Goes above the session's middleware, to see the cookies that an answer sets."""

    def process_view(self, request: HttpRequest, view: View, *args: Any) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        try:
            return _take_receipt(request) if KEY_FIELD in request.POST else None
        except UnreadablePostError:
            return HttpResponse(status=400)
        except (Conflict, DatabaseError) as error:
            if page := refusal_page(request, error):
                return page
            raise

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        visit = _visit(request)
        response.cookies.update(visit.cookies)
        if visit.receipt:
            try:
                _settle(visit.receipt, request, response)
            except DatabaseError as error:
                logger.warning("Could not complete a form's receipt: %s", error)
        return response


def _take_receipt(request: HttpRequest) -> HttpResponse | None:
    """Let the request go on to its view, or answer it as a copy."""
    fields = request.POST.copy()
    form = _hash(fields.pop(KEY_FIELD), request.user.pk, request.META.get("CSRF_COOKIE"))
    request.POST = fields  # type: ignore[assignment]
    content = _hash(form, request.get_full_path(), _content(request))
    give_up_at = time.monotonic() + LONGEST_WAIT_SECONDS
    while time.monotonic() < give_up_at:
        receipt, first = Submission.objects.get_or_create(content=content, defaults={"form": form})
        if first:
            visit = _visit(request)
            visit.receipt, visit.earlier_messages = receipt, len(_messages(request))
            return None
        if receipt.location:
            return _answer_again(receipt, request)
        time.sleep(0.05)
    raise Conflict(_("You have sent that already, and the site is still working on it."))


def _content(request: HttpRequest) -> list[object]:
    parts: list[object] = [item for item in request.POST.lists() if "csrf" not in item[0]]
    for name, files in request.FILES.lists():
        for file in files:
            digest = hashlib.sha256()
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
            parts.append((name, file.name, digest.hexdigest()))
    return parts


def _answer_again(receipt: Submission, request: HttpRequest) -> HttpResponse:
    with suppress(RedisError):
        if answer := cache.get(f"answer:{receipt.pk}"):
            status, headers, body, _visit(request).cookies = answer
            return HttpResponse(body, status=status, headers=headers)
    messages.info(request, _("You had already sent that, so it was not done again."))
    return redirect(receipt.location)


def _settle(receipt: Submission, request: HttpRequest, response: HttpResponse) -> None:
    visit = _visit(request)
    said = list(_messages(request))[visit.earlier_messages :]
    refused = any(message.level == messages.ERROR for message in said)
    if refused or not (visit.acted or response.has_header("Location")):
        receipt.delete()
        return
    answer = response.status_code, dict(response.headers), response.content, response.cookies
    with suppress(RedisError):
        cache.set(f"answer:{receipt.pk}", answer, ANSWER_SECONDS)
    with transaction.atomic():
        # Somebody who goes back, sends something else, and then the first thing again, means it.
        Submission.objects.filter(form=receipt.form).exclude(location="").delete()
        Submission.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        location = response.get("Location") or request.get_full_path()
        Submission.objects.filter(pk=receipt.pk).update(location=location)


def _messages(request: HttpRequest) -> Any:
    return messages.get_messages(request)


def _hash(*parts: object) -> str:
    return salted_hmac(__name__, repr(parts), algorithm="sha256").hexdigest()
