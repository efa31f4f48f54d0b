"""Somebody who plays before signing up: a player with no login, whom a session remembers."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player

from .players import player_of

SESSION_KEY = "visitor"


def visitor_in(session: Any) -> Player | None:
    pk = session.get(SESSION_KEY)
    return Player.objects.filter(pk=pk, kind=Player.Kind.VISITOR).first() if pk else None


def player_or_visitor(request: Any) -> Player | None:
    """Who might have a seat in a match. Everything else wants an account: see `player_of`."""
    return player_of(request) or visitor_in(request.session)


def create_visitor(session: Any) -> Player:
    visitor = Player.objects.create(name=_("Visitor"), kind=Player.Kind.VISITOR)
    session[SESSION_KEY] = visitor.pk
    return visitor
