from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from analysis.kinds import PositionKind, ScoreKind
from analysis.models import Collection, DecisionKind, Mistake
from analysis.review import BLUNDER
from analysis.services.collections import LONGEST_NOTE
from analysis.weaknesses import CUBE
from clubs.models import Club
from games.engine import STANDARD
from games.engine.state import MAX_LENGTH
from games.terms import VARIANT_CHOICES, describe_length


def _choice(label: Any, choices: list[Any], blank: Any = None) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, required=False, choices=[("", blank or _("Any")), *choices]
    )


class MistakeFilter(forms.Form):
    size = _choice(_("Size"), [("errors", _("Errors")), ("all", _("Both"))], _("Blunders"))
    kind = _choice(_("Decision"), [*DecisionKind.choices, CUBE])
    position_kind = _choice(_("Position"), PositionKind.choices)
    score_kind = _choice(_("Score"), ScoreKind.choices)
    state = _choice(_("Practice"), [("new", _("New")), ("due", _("Due")), ("solved", _("Solved"))])
    order = _choice(_("Order"), [("loss", _("Costliest first"))], _("Newest first"))

    def narrow(self, mistakes: QuerySet[Mistake]) -> QuerySet[Mistake]:
        """Those that fit; none if the form has errors."""
        if not self.is_valid():
            return mistakes.none()
        wanted = self.cleaned_data
        sizes = {"": Q(loss__gte=BLUNDER), "errors": Q(loss__lt=BLUNDER), "all": Q()}
        states = {
            "": Q(),
            "new": Q(tries=0),
            "due": Q(tries__gt=0, due_at__lte=timezone.now()),
            "solved": Q(solved=True),
        }
        kinds = {key: wanted[key] for key in ("kind", "position_kind", "score_kind") if wanted[key]}
        if wanted["kind"] == CUBE[0]:
            del kinds["kind"]
            mistakes = mistakes.exclude(kind=DecisionKind.PLAY)
        order = ["-loss"] if wanted["order"] else ["-seat__played_at", "-loss"]
        found = mistakes.filter(sizes[wanted["size"]], states[wanted["state"]], **kinds)
        return found.order_by(*order, "pk")


class CollectionForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)
    club = forms.ModelChoiceField(
        Club.objects.none(),
        label=_("Shared with"),
        empty_label=_("Nobody"),
        to_field_name="slug",
        required=False,
    )

    def __init__(self, data: Any, owner: Player, **options: Any) -> None:
        super().__init__(data, **options)
        clubs = Club.objects.filter(memberships__player=owner)
        self.fields["club"].queryset = clubs  # type: ignore[attr-defined]


class NoteForm(forms.Form):
    note = forms.CharField(
        label=_("Note"), required=False, max_length=LONGEST_NOTE, widget=forms.Textarea({"rows": 3})
    )


class SavePositionForm(NoteForm):
    collection = forms.ModelChoiceField(
        Collection.objects.none(), label=_("Collection"), empty_label=_("A new one"), required=False
    )
    name = forms.CharField(label=_("Its name"), max_length=80, required=False)

    def __init__(self, data: Any, owner: Player, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["collection"].queryset = owner.collections.all()  # type: ignore[attr-defined]


class TranscriptionForm(forms.Form):
    first = forms.CharField(label=_("First player"), max_length=80)
    second = forms.CharField(label=_("Second player"), max_length=80)
    length = forms.TypedChoiceField(
        label=_("Match to"),
        coerce=int,
        initial=7,
        choices=lambda: [(n, describe_length(n)) for n in (*range(1, MAX_LENGTH + 1), 0)],
    )
    played_on = forms.DateField(
        label=_("Played on"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    event = forms.CharField(label=_("Event"), max_length=200, required=False)
    variant = forms.ChoiceField(
        label=_("Variant"), choices=VARIANT_CHOICES, initial=STANDARD.key, required=False
    )
    jacoby = forms.BooleanField(label=_("Jacoby"), required=False)
