from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from knox import auth
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.languages import follow_account
from common.prepared import prepared

# It is part of what is hashed, so a token cannot be rid of it.
READ_ONLY_PREFIX = "ro_"
ONLY_READS = _("This token can only read.")


class TokenAuthentication(auth.TokenAuthentication):
    def authenticate(self, request: Request) -> Any:
        found = super().authenticate(request)
        follow_account(found[0].player if found else None)
        if found and request.method not in SAFE_METHODS:
            require_full_token(found[1])
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        # Knox takes three queries, one of them to clear expired tokens, and ours never expire.
        found = _lasting_token(hash_token(token.decode("latin-1")))
        return self.validate_user(found[0]) if found else super().authenticate_credentials(token)


@prepared
def _lasting_token(digest: str) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.select_related("user__player")
    return tokens.filter(digest=digest, expiry=None)


def require_full_token(token: Any) -> None:
    """`token` is a request's `auth`, which is None for a browser's login."""
    if token and token.token_key.startswith(READ_ONLY_PREFIX):
        raise PermissionDenied(ONLY_READS, "read_only")
