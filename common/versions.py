"""Telling whether something has changed since a page showed it."""

import hashlib


def version_of(*shown: object) -> str:
    """A short text that changes when any of these plain values does."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:12]
