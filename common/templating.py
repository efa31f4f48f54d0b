"""Django's templates, without the garbage that a page would leave."""

from typing import Any

from django.http import HttpRequest
from django.template import Context, RequestContext
from django.template.backends import django
from django.utils.safestring import SafeString


class Templates(django.DjangoTemplates):
    def get_template(self, template_name: str) -> django.Template:
        return _Template(super().get_template(template_name).template, self)


class _Template(django.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        """A `RequestContext` refers to itself, so what is left in it waits for the collector."""
        made = RequestContext(request) if request else Context()
        with made.push(context or {}):
            return self.template.render(made)
