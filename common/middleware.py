from collections.abc import Callable, Mapping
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

from common.call_stack import with_room
from common.errors import Conflict, Forbidden, Invalid, Refusal, TooMany, Unavailable, as_refusal
from common.requests import LARGEST_BODY, LARGEST_VISITORS_BODY, Unread, why_unread

View = Callable[[HttpRequest], HttpResponse]
_zones = cache(available_timezones)


def zone_in(cookies: Mapping[str, str]) -> str | None:
    zone = unquote(cookies.get("zone", ""))
    return zone if zone and zone in _zones() else None


def roomy_call_stack(get_response: View) -> View:
    return lambda request: with_room(get_response, request)


class ReadersTimeZone:
    """Show and read times in the zone that the reader's browser put in a cookie."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with timezone.override(zone_in(request.COOKIES)):
            return self.get_response(request)


class UnreadBodies(MiddlewareMixin):
    """Answer a request whose body the web server gave up on."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        match why_unread(request):
            case None:
                return None
            case Unread.TOO_LARGE:
                status, code = 413, "too_large"
                detail = _("That is larger than the %(size)s MB allowed.")
                detail %= {"size": LARGEST_BODY // 2**20}
            case Unread.TOO_LARGE_FOR_A_VISITOR:
                status, code = 413, "too_large"
                detail = _("That is larger than the %(size)s MB allowed without signing in.")
                detail %= {"size": LARGEST_VISITORS_BODY // 2**20}
            case Unread.STALLED:
                status, code = 408, "timeout"
                detail = _("Only part of that arrived. Check your connection, and send it again.")
            case Unread.NOT_STORED:
                status, code = Unavailable.status, Unavailable.code
                detail = _(
                    "The site cannot reach its database, or its disk is full. Try again soon."
                )
        if request.path.startswith("/api/"):
            return JsonResponse({"code": code, "detail": detail}, status=status)
        # Without the request, the page needs no database.
        reader = None if status == Unavailable.status else request
        page = render_to_string("error.html", {"status": status, "detail": detail}, reader)
        return HttpResponse(page, status=status)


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
