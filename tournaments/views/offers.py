"""The small forms through which a page offers the rulings that apply."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.urls import reverse

from accounts.services import player_of
from clubs.actions.pages import refused_form
from clubs.actions.table import Subject
from tournaments.ruling import Offer, Ruling
from tournaments.services.state import Snapshot


def offers(
    request: HttpRequest, subject: Subject, thing: Any, *, directs: bool, seen: Snapshot | None
) -> list[Offer]:
    """`seen` is the event as the page has already read it."""
    me = player_of(request)
    if me is None:
        return []
    refused, found = refused_form(request), []
    kinds = [action for action in subject.actions.values() if issubclass(action, Ruling)]
    for kind in sorted(kinds, key=lambda kind: kind.position):
        ruling = kind(me, thing)
        if seen:
            ruling.seen = seen
        for offer in ruling.offers() if directs or ruling.is_open_to_entrant() else ():
            offer.url = reverse(f"tournaments:{subject.name}_action", args=[thing.pk, kind.name])
            typed = refused if refused.get("url") == offer.url else None
            offer.form = forms.Form(initial=typed, auto_id=f"{offer.id}_%s")
            offer.form.fields.update(offer.inputs)
            found.append(offer)
    return found
