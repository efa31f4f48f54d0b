"""Which language somebody reads: their account's, or else their browser's."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Invalid


def is_offered(code: str) -> bool:
    return code in dict(settings.LANGUAGES)


def in_language_of(player: Player | None) -> AbstractContextManager[None]:
    """For what is worded with no request of theirs at hand, such as mail."""
    own = (player.language, player.browser_language) if player else ()
    return translation.override(next(filter(is_offered, own), settings.LANGUAGE_CODE))


def follow_account(player: Player | None) -> None:
    """For the rest of a request or a socket."""
    if player and is_offered(player.language):
        translation.activate(player.language)


def choose(player: Player | None, code: str) -> None:
    if not is_offered(code):
        raise Invalid(_("This site does not have that language."))
    if player:
        Player.objects.filter(pk=player.pk).update(language=code)


def note_browser_language(request: HttpRequest | None, user: Any, **signal: Any) -> None:
    """At each sign-in."""
    code = translation.get_language_from_request(request) if request else ""
    if code and code != (user.player.browser_language or settings.LANGUAGE_CODE):
        Player.objects.filter(user=user).update(browser_language=code)


class ReadersLanguage:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with translation.override(translation.get_language_from_request(request)):
            response = self.get_response(request)
            response.headers.setdefault("Content-Language", translation.get_language())
        patch_vary_headers(response, ["Accept-Language"])
        return response

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> None:
        if settings.SESSION_COOKIE_NAME in request.COOKIES and not hasattr(view, "wordless"):
            # If the database is down, the view finds that out too, and says so.
            with suppress(DatabaseError):
                follow_account(getattr(request.user, "player", None))


def wordless(view: Any) -> Any:
    """Marks a view that must not wait for the database to say who is asking."""
    view.wordless = True
    return view
