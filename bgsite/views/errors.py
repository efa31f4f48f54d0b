from typing import Any

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _


def _error(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    context = {"status": status, "detail": detail}
    if status in (400, 413, 500):
        # Without the request, the page needs neither the database nor a valid host.
        return HttpResponse(render_to_string("error.html", context), status=status)
    return render(request, "error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Any) -> HttpResponse:
    match exception:
        case RequestDataTooBig():
            detail = _("That is larger than the %(most)s MB allowed, apart from uploaded files.")
            most = (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) // 2**20
        case TooManyFieldsSent():
            detail = _("That has more than the %(most)s fields allowed.")
            most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS or 0
        case TooManyFilesSent():
            detail = _("That has more than the %(most)s files allowed. Send them in a zip.")
            most = settings.DATA_UPLOAD_MAX_NUMBER_FILES or 0
        case DisallowedHost():
            detail = _("This site does not answer to that address. It is at %(address)s.")
            return _error(request, 400, "invalid", detail % {"address": settings.SITE_URL})
        case _:
            return _error(request, 400, "invalid", _("The site could not read that request."))
    return _error(request, 413, "too_large", detail % {"most": most})


def forbidden(request: HttpRequest, exception: Any) -> HttpResponse:
    return _error(request, 403, "forbidden", _("You do not have the right to do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = _("That form had gone stale, or cookies are off. Go back, reload, and send it again.")
    return _error(request, 403, "forbidden", detail)


def not_found(request: HttpRequest, exception: Any) -> HttpResponse:
    return _error(request, 404, "not_found", _("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("The site could not do that, and the cause is in its log. Try again in a moment.")
    return _error(request, 500, "server_error", detail)
