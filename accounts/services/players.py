"""Making players and finding them."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Player, User
from accounts.names import appearance, login_key, search_key, validate_username, with_name
from common.errors import Conflict, Forbidden, Invalid, NotFound
from common.prepared import prepared
from common.text import visible_text

from .held_names import is_held


def find_player(name: str) -> Player | None:
    """The person or bot of this name, in any letter case."""
    if not name.isprintable():
        return None
    exact = _only(_with_key(login_key(name.strip())))
    return exact or _only(with_name(name, _spelt_like(name)))


def search_player(words: str) -> Player | None:
    """The person or bot whom a search box means, where accents may be left out."""
    return find_player(words) or _only(_spelt_like(words))


@prepared
def _with_key(key: str) -> QuerySet[Player]:
    return Player.objects.select_related("user", "profile").filter(key=key)


def _spelt_like(name: str) -> list[Player]:
    named = Player.objects.select_related("user").exclude(key=None)
    return list(named.filter(search_key=search_key(name)))


def _only(players: list[Player]) -> Player | None:
    return players[0] if len(players) == 1 else None


def require_player(name: str) -> Player:
    if player := find_player(name):
        return player
    raise NotFound(_("There is no player called %(name)s.") % {"name": name[:40]})


def player_of(request: Any) -> Player | None:
    """Who is making a request to a page or the API; None for a visitor."""
    return request.user.player if request.user.is_authenticated else None


def signed_in_user(request: Any) -> User:
    if not request.user.is_authenticated:
        raise Forbidden(_("Sign in first."), code="not_authenticated")
    user: User = request.user
    return user


def signed_in_player(request: Any) -> Player:
    return signed_in_user(request).player


def require_administrator(user: User) -> User:
    if not user.is_superuser:
        raise Forbidden(_("Only an administrator can do that."))
    return user


def sign_up(name: str, password: str | None = None, email: str = "") -> Player:
    """A person with an account. Without a password they can use API tokens, but not sign in."""
    name = User.normalize_username(name)
    try:
        validate_username(name)
    except ValidationError as error:
        raise Invalid(error.messages[0]) from error
    others = Player.objects.exclude(key=login_key(name))
    if other := others.filter(appearance=appearance(name)).first():
        message = _("That name looks too much like %(name)s. Choose another.")
        raise Conflict(message % {"name": other.name}, code="name_taken")
    if is_held(name):
        message = _("That name, or one like it, was in use until recently. Choose another.")
        raise Conflict(message, code="name_taken")
    try:
        return User.objects.create_user(name, email, password).player
    except IntegrityError as error:
        raise Conflict(_("That name is taken. Choose another."), code="name_taken") from error


def set_email(user: User, email: str) -> None:
    user.email = User.objects.normalize_email(email)
    user.save(update_fields=["email"])


def mark_as_bot(player: Player, automated: bool = True) -> None:
    """Say that a program plays for an account, or that it no longer does."""
    if player.user_id is None:
        raise Invalid(_("%(name)s has no account to mark.") % {"name": player})
    player.automated = automated
    player.save(update_fields=["automated"])


def guest_name(name: str) -> str:
    """A typed name as it is stored for a guest, or a refusal."""
    tidy = " ".join(name.split())
    if not 0 < len(tidy) <= 80 or tidy != visible_text(tidy):
        raise Invalid(_("A guest's name is 1 to 80 printable characters."))
    return tidy


def create_guest(name: str) -> Player:
    """A player with no account, whose name need not be unique on the site."""
    return Player.objects.create(name=guest_name(name), kind=Player.Kind.GUEST)


def create_bot(name: str) -> Player:
    """The site's own bot of this name, made if it is new."""
    known = Player.objects.filter(key=login_key(name), kind=Player.Kind.BOT).first()
    return known or Player.objects.create_named(name, Player.Kind.BOT)


def first_administrator_path() -> str | None:
    """The link that makes the first administrator. It works only while there is none."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    token = salted_hmac("first administrator", "", algorithm="sha256").hexdigest()[:32]
    return reverse("accounts:setup", args=[token])


def setup_link_is_open(path: str) -> bool:
    expected = first_administrator_path()
    return expected is not None and constant_time_compare(path, expected)


@transaction.atomic
def make_first_administrator(user: User) -> None:
    # Locking the oldest login makes two people who use the link at once take turns.
    User.objects.select_for_update().order_by("pk").first()
    if first_administrator_path() is None:
        raise Conflict(_("This site already has an administrator."))
    user.is_superuser = user.is_staff = True
    user.save(update_fields=["is_superuser", "is_staff"])
