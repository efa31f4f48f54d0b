"""The switch in the footer, and the words that scripts use."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST
from django.views.i18n import JavaScriptCatalog

from accounts import languages
from accounts.services import player_of

_catalogue = JavaScriptCatalog.as_view()


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    code, back = request.POST.get("language", ""), request.headers.get("Referer", "")
    languages.choose(player_of(request), code)
    response = redirect(
        back if url_has_allowed_host_and_scheme(back, {request.get_host()}) else "/"
    )
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
    )
    return response


@languages.wordless
@cache_control(max_age=3600)
def script_words(request: HttpRequest) -> HttpResponseBase:
    """In the language that its address names, so that a browser keeps one copy for each."""
    code = request.GET.get("language", "")
    with translation.override(code if languages.is_offered(code) else settings.LANGUAGE_CODE):
        return _catalogue(request)
