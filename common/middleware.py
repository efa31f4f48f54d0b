from collections.abc import Callable
from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from common.errors import Conflict, Forbidden, Invalid, Refusal, TooMany, Unavailable, as_refusal

_zones = cache(available_timezones)


class ReadersTimeZone:
    """Show and read times in the zone that the reader's browser put in a cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = unquote(request.COOKIES.get("zone", ""))
        with timezone.override(zone if zone and zone in _zones() else None):
            return self.get_response(request)


class BodyLimit(MiddlewareMixin):
    """Refuse an oversized request unread: Django would first spool any upload to disk."""

    LARGEST = 210 * 2**20
    LARGEST_FROM_A_VISITOR = 2**20

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        size = request.META.get("CONTENT_LENGTH") or "0"
        if not size.isdecimal() or int(size) <= self.LARGEST_FROM_A_VISITOR:
            return None
        known = request.user.is_authenticated or "Authorization" in request.headers
        largest = self.LARGEST if known else self.LARGEST_FROM_A_VISITOR
        if int(size) <= largest:
            return None
        detail = _("That is larger than the %(size)s MB allowed.") % {"size": largest // 2**20}
        if request.path.startswith("/api/"):
            return JsonResponse({"code": "too_large", "detail": detail}, status=413)
        return render(request, "error.html", {"status": 413, "detail": detail}, status=413)


class RefusalPages(MiddlewareMixin):
    """Turn a service's refusal into a message on the page that asked, or into a page of its own."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal_page(request, error)


def refusal_page(request: HttpRequest, error: Exception) -> HttpResponse | None:
    error = as_refusal(error)
    if not isinstance(error, Refusal):
        return None
    context = {"status": error.status, "detail": error.detail}
    if isinstance(error, Unavailable):
        # Without the request, the page needs no database.
        return HttpResponse(render_to_string("error.html", context), status=error.status)
    if isinstance(error, Forbidden) and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    back = request.headers.get("Referer", "")
    came_from_here = url_has_allowed_host_and_scheme(back, {request.get_host()})
    if request.method == "POST" and isinstance(error, Invalid | Conflict) and came_from_here:
        messages.error(request, error.detail)
        return redirect(back)
    response = render(request, "error.html", context, status=error.status)
    if isinstance(error, TooMany):
        response["Retry-After"] = error.retry_after
    return response
