"""Moves that were written down, and given to a match that already had its result."""

from django.utils.translation import gettext_lazy as _

from .base import PairingNotice


class MovesAttached(PairingNotice, kind="pairing.moves_attached"):
    sentence = _("%(actor)s has attached the moves of %(pairing)s.")
    told_as = _(
        "%(actor)s has attached the moves of %(pairing)s. Tell a director if they are wrong."
    )
    logged = True

    def key(self) -> str:
        return f"moves.{self.pairing}"


class MovesRemoved(MovesAttached, kind="pairing.moves_removed"):
    sentence = told_as = _("%(actor)s has removed the moves of %(pairing)s.")
