"""Pages, refusals and notices follow the reader's language, and programs' values never do."""

import json
import re

import pytest
from babel.messages import Message
from django.conf import settings
from django.core import mail
from django.utils import translation

from accounts.models import Player, Preferences
from activity import mail as mailing
from analysis.evaluator import engine_installed
from common.sorting import in_order
from games import services as games
from games.engine import Rules
from tests.site.test_access import TABLE, clients_of, filled
from tests.site.world import World
from tools.translations import fault_in

GERMAN = {"Accept-Language": "de-AT,de;q=0.9,en;q=0.5"}
# The fields of the API that hold sentences for people.
SENTENCES = {"detail", "text", "description", "label"}


def language_of(response):
    return re.search(r'<html lang="(.+?)"', response.text)[1]


def test_the_account_comes_before_the_browser_and_the_footer_sets_it(ann, client_of, api_of):
    assert set(dict(settings.LANGUAGES)) >= {"en-gb", "de", "fr", "tr", "ja"}
    client = client_of(ann)
    assert language_of(client.get("/", headers={"Accept-Language": "en-US,de;q=0.5"})) == "en-gb"
    assert language_of(client.get("/", headers=GERMAN)) == "de"
    english = api_of(ann).get("/api/v1/pairings/1/").json()
    german = api_of(ann).get("/api/v1/pairings/1/", headers=GERMAN).json()
    assert german["code"] == english["code"] and german["detail"] != english["detail"]

    assert client.post("/language/", {"language": "xx"}).status_code == 400
    client.post("/language/", {"language": "ja"})
    assert language_of(client_of(ann).get("/", headers=GERMAN)) == "ja"
    assert api_of(ann).get("/api/v1/pairings/1/", headers=GERMAN)["Content-Language"] == "ja"
    visitor = client_of(None)
    visitor.post("/language/", {"language": "tr"})
    assert language_of(visitor.get("/", headers=GERMAN)) == "tr"
    assert visitor.get("/text.js?language=fr").text != visitor.get("/text.js").text


def test_mail_is_in_its_readers_language_whoever_caused_it(ann, bob, settings, monkeypatch):
    settings.EMAIL_ENABLED = True
    monkeypatch.setattr(mailing, "MAIL_AFTER", mailing.MAIL_AFTER * 0)
    bob.user.email = "bob@example.org"
    bob.user.save()
    Preferences.objects.update_or_create(player=bob, defaults={"email_notifications": True})
    Player.objects.filter(pk=bob.pk).update(browser_language="ja")
    with translation.override("de"):
        games.challenge(ann, bob, Rules(1), rated=False)
    mailing.mail_notifications()
    assert re.search("[ぁ-ん]", mail.outbox[0].subject) and "ann" in mail.outbox[0].subject


def without_sentences(data):
    if isinstance(data, dict):
        changing = SENTENCES | {"server_time", "expected_finish"}
        return {k: without_sentences(v) for k, v in data.items() if k not in changing}
    return list(map(without_sentences, data)) if isinstance(data, list) else data


@pytest.mark.embedded_only
@pytest.mark.skipif(not engine_installed(), reason="the routes of reports need an engine")
def test_only_sentences_change_with_the_language(db):
    world, faults = World(), []
    clients = clients_of(world)
    for allowed, __, method, route in TABLE:
        if method != "GET" or not (letter := next((k for k in "DPA" if k in allowed), None)):
            continue
        path = filled(route, world)
        german = clients[letter].get(path, headers=GERMAN)
        kind = german.get("Content-Type", "")
        if kind.startswith("text/html"):
            # A number with a decimal comma, where the browser needs a point.
            numbers = r' (?:[a-z]?[xy][12]?|r|width|height|value|max|step|data-[\w-]+)="-?\d+,\d+"'
            faults += [f"{route}: {each}" for each in re.findall(numbers, german.text)]
        elif kind.startswith(("application/json", "text/csv")) and route.startswith(
            ("/api/", "/clubs/")
        ):
            both = [each.getvalue() for each in (german, clients[letter].get(path))]
            if "json" in kind:
                both = [without_sentences(json.loads(each)) for each in both]
            faults += [route] if both[0] != both[1] else []
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("de", "Adler Ärger Arno Öz Paul Straße Strauß"),
        ("fr", "Eddy Élise Emma"),
        ("tr", "Cem Cuma Çelik Hakan Işık İlker Ozan Ömer Sude Şahin"),
        ("ja", "あおい イチロー うみ カナ"),
    ],
)
def test_names_sort_as_the_readers_language_does(language, names):
    with translation.override(language):
        assert in_order(reversed(names.split())) == names.split()


@pytest.mark.parametrize(
    ("english", "translated"),
    [
        ("Hello", ""),
        ("%(name)s won", "%(nom)s gewann"),
        ("%(name)s won", "gewonnen"),
        ("%(name)s won", "%(name)s: 5 % mehr"),
        ("Play", 'Das "Spiel"'),
        ("A [blot] is alone", "Ein [Einzelstein] steht allein"),
        (("%(count)s point", "%(count)s points"), ("%(count)s Punkt",)),
    ],
)
def test_a_broken_translation_is_found(english, translated):
    assert fault_in(Message(english, translated), 2)
    assert not fault_in(Message(english, english), 2)
