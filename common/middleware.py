from collections.abc import Callable
from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from common.errors import Conflict, Forbidden, Invalid, Refusal, TooMany

_zones = cache(available_timezones)


class ReadersTimeZone:
    """Show and read times in the zone that the reader's browser put in a cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = unquote(request.COOKIES.get("zone", ""))
        with timezone.override(zone if zone and zone in _zones() else None):
            return self.get_response(request)


class RefusalPages(MiddlewareMixin):
    """Turn a service's refusal into a message on the page that asked, or into a page of its own."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        if isinstance(error, Forbidden) and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        back = request.headers.get("Referer", "")
        came_from_here = url_has_allowed_host_and_scheme(back, {request.get_host()})
        if request.method == "POST" and isinstance(error, Invalid | Conflict) and came_from_here:
            messages.error(request, error.detail)
            return redirect(back)
        context = {"status": error.status, "detail": error.detail}
        response = render(request, "error.html", context, status=error.status)
        if isinstance(error, TooMany):
            response["Retry-After"] = error.retry_after
        return response
