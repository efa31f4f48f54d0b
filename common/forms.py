import re
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting

from common.errors import Conflict, Invalid, TooMany
from common.sorting import in_order


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class ConditionalFields(BaseForm):
    """A field that the page hides keeps its initial value, so that it cannot hold the form up.

    `shown_when` gives, for each rule of a template's `data-when`, the fields that it shows.
    """

    shown_when: dict[str, list[str]] = {}

    def full_clean(self) -> None:
        hidden = [
            self.fields[name]
            for rules, names in self.shown_when.items()
            for name in names
            if not self._holds(rules) and not self.fields[name].disabled
        ]
        for field in hidden:
            field.disabled = True
        super().full_clean()
        for field in hidden:
            field.disabled = False

    def _holds(self, rules: str) -> bool:
        return all(
            (str(self.data.get(name, "")) in values.split(",")) != bool(negated)
            for name, negated, values in re.findall(r"([\w-]+)(!?)=(\S*)", rules)
        )


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a service's refusal on the form, so that what was typed is kept."""
    try:
        yield
    except (Invalid, Conflict, TooMany) as refusal:
        form.add_error(field, refusal.detail)


def offer_in_order(field: Any, rows: QuerySet[Any]) -> None:
    """Make these the choices of a model field, in the order of the reader's alphabet."""
    field.queryset = rows
    field.choices = in_order(field.choices, itemgetter(1))
