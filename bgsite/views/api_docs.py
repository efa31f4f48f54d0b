from functools import cache
from typing import Any

from csp.decorators import csp_update
from django.views.generic import TemplateView
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.languages import in_language_of


class SchemaView(SpectacularAPIView):
    """The OpenAPI document. It takes a second to work out and never changes, so it is kept."""

    renderer_classes = [OpenApiJsonRenderer2, OpenApiJsonRenderer]

    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(_document())


@cache
def _document() -> Any:
    with in_language_of(None):
        return SchemaGenerator().get_schema(public=True)


schema = SchemaView.as_view()
# Swagger UI styles its own elements inline.
page = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(
    TemplateView.as_view(template_name="api_docs.html")
)
