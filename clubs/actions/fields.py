"""An action's inputs. Each is declared once, and gives both an API field and a form field."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from django import forms
from django_stubs_ext import StrOrPromise
from rest_framework import serializers as s

from common.bounds import BoundedList

Values = Mapping[str, Any]
LARGEST_SCORE = 10_000


@dataclass(frozen=True)
class Field:
    """`name` is the key under which an action declares it, and `action` is that action."""

    label: StrOrPromise = ""
    """Without one, a page's form does not ask for it."""
    _: KW_ONLY
    help: StrOrPromise = ""
    required: bool = True
    initial: Any = None
    shown: Callable[[Any], bool] = lambda action: True

    def in_api(self, name: str) -> dict[str, Any]:
        """Its serializer fields."""
        return {name: s.CharField(max_length=80, allow_blank=not self.required, **self._for_api())}

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        return {name: forms.CharField(max_length=80, **self._for_form())}

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        """What was typed, as the API would have it."""
        return {name: typed[name]} if name in typed else {}

    def value(self, name: str, body: Values, action: Any) -> Any:
        """What the action is given, from a valid body. Names are looked up here."""
        return body.get(name)

    def _for_api(self) -> dict[str, Any]:
        return {"required": self.required, "help_text": self.help or None}

    def _for_form(self) -> dict[str, Any]:
        shown = {"label": self.label, "help_text": self.help, "initial": self.initial}
        return shown | {"required": self.required}

    def choice(
        self, choices: Iterable[object], *more: tuple[str, Any], many: bool = False
    ) -> forms.Field:
        shown = self._for_form()
        shown["required"] = not any(key == "" for key, __ in more)
        return forms.ChoiceField(
            choices=[*((str(each), str(each)) for each in choices), *more],
            widget=forms.Select if many else forms.RadioSelect,
            **shown,
        )


@dataclass(frozen=True, kw_only=True)
class Text(Field):
    longest: int = 80
    rows: int = 1

    def in_api(self, name: str) -> dict[str, Any]:
        blank = not self.required
        return {name: s.CharField(max_length=self.longest, allow_blank=blank, **self._for_api())}

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        widget = forms.Textarea({"rows": self.rows}) if self.rows > 1 else None
        return {name: forms.CharField(max_length=self.longest, widget=widget, **self._for_form())}

    def value(self, name: str, body: Values, action: Any) -> str:
        return str(body.get(name, ""))


@dataclass(frozen=True, kw_only=True)
class Flag(Field):
    required: bool = False
    initial: bool = False

    def in_api(self, name: str) -> dict[str, Any]:
        return {name: s.BooleanField(default=self.initial, help_text=self.help or None)}

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        return {name: forms.BooleanField(**self._for_form())}


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    most: int

    def in_api(self, name: str) -> dict[str, Any]:
        return {name: s.IntegerField(min_value=1, max_value=self.most, **self._for_api())}

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        return {name: forms.IntegerField(min_value=1, max_value=self.most, **self._for_form())}


class Moment(Field):
    def in_api(self, name: str) -> dict[str, Any]:
        return {name: s.DateTimeField(**self._for_api())}


class Day(Field):
    def in_api(self, name: str) -> dict[str, Any]:
        return {name: s.DateField(allow_null=not self.required, **self._for_api())}


class Score(Field):
    """Two numbers in the API; on a page, the loser's points."""

    def in_api(self, name: str) -> dict[str, Any]:
        field = BoundedList(
            child=s.IntegerField(min_value=0, max_value=LARGEST_SCORE),
            min_length=2,
            max_length=2,
            required=False,
            allow_null=True,
            help_text="Two numbers, of which the higher is the winner's.",
        )
        return {name: field}

    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        most = action.subject.length - 1
        points = forms.IntegerField(label=self.label, min_value=0, max_value=most, required=False)
        return {"loser_points": points}

    def from_form(self, name: str, typed: Values, action: Any) -> Values:
        points = typed.get("loser_points")
        return {name: [action.subject.length, points]} if points else {}


CONFIRM = Flag(help="Go ahead although a 409 with the code `confirm` has listed consequences.")
VERSION = Text(
    required=False,
    help="As last read. If it has changed since, the answer is a 409 with the code `stale`.",
)
