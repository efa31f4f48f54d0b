from ipaddress import ip_network

import pytest

from tests.support import receivers
from tests.support.site import PASSWORD
from tests.tournaments.conftest import club, director, event  # noqa: F401


@pytest.fixture
def far_end(settings):
    """A receiver on loopback, which the operator has allowed."""
    settings.OUTGOING_ALLOW, settings.SITE_URL = [ip_network("127.0.0.1")], "https://club.example"
    with receivers.Receiver() as running:
        yield running


@pytest.fixture
def wants_mail(ann, client_of, settings):
    settings.EMAIL_ENABLED, settings.SITE_URL = True, "https://club.example"
    chosen = {"form": "contact", "email": "ann@example.org", "email_notifications": "on"}
    client_of(ann).post("/settings/", chosen | {"password": PASSWORD})
    return ann
