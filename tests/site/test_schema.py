"""The API against its own OpenAPI document."""

import os
import re

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from accounts.services import create_token
from analysis.evaluator import engine_installed
from tests.site.world import World

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# The thing that each collection's first parameter names, so that requests get past the look-up.
THINGS = {"matches": "match", "entries": "entry"}
EXAMPLES = int(os.environ.get("BGSITE_TEST_EXAMPLES", 3))


@pytest.fixture
def application(db):
    """The site, on the test's own connection."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


# PostgreSQL is the stricter about what it stores, so it finds whatever SQLite would.
@pytest.mark.scaled_only
@pytest.mark.skipif(not engine_installed(), reason="the routes of reports need an engine")
def test_generated_requests_meet_no_server_error_and_no_undocumented_answer(application):
    world = World()
    tokens = [create_token(world.people[role]) for role in "DP"]
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application)
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 80

    def known(operation):
        collection = operation.path.split("/")[3]
        real = world.names.get(THINGS.get(collection, collection[:-1]), "opponent")
        return dict(
            zip(
                re.findall(r"\{(\w+)\}", operation.path),
                [real, world.names["member"]],
                strict=False,
            )
        )

    for operation in operations:

        @settings(max_examples=EXAMPLES, phases=[Phase.generate])
        @given(st.one_of(operation.as_strategy(mode) for mode in schemathesis.GenerationMode))
        def exercise(case):
            case.path_parameters = known(case.operation)
            for token in tokens:
                with transaction.atomic():
                    case.call_and_validate(
                        headers={"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"},
                        checks=CHECKS,
                    )
                    transaction.set_rollback(True)

        exercise()
