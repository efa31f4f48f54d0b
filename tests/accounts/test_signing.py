import re

import pytest
from django.core import mail
from django.core.management import call_command

from accounts import services
from accounts.models import User
from common.errors import Conflict, Invalid
from tests.support.site import PASSWORD

NEW = {"new_password1": "a better password", "new_password2": "a better password"}


def signs_in(client, name, password=PASSWORD):
    return client.post("/signin/", {"username": name, "password": password}).status_code == 302


def test_signing_up_makes_a_player_and_returns_to_the_shared_link(db, client):
    response = client.post("/signup/?next=/clubs/", {"username": "Zoë", "password": PASSWORD})
    assert response.url == "/clubs/"
    assert client.get("/api/v1/me/").json()["name"] == "Zoë"
    assert client.get("/players/ZOË/").status_code == 200


def test_signing_up_never_sends_anybody_to_another_site(db, client):
    response = client.post(
        "/signup/?next=//elsewhere.example/", {"username": "zed", "password": PASSWORD}
    )
    assert response.url == "/"


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("ANN", PASSWORD, "name is taken"),
        ("a b", PASSWORD, "no spaces"),
        ("zed", "short", "too short"),
        ("zed", "password", "too common"),
    ],
)
def test_a_bad_sign_up_says_why_and_keeps_the_name(ann, client, name, password, reason):
    page = client.post("/signup/", {"username": name, "password": password}).text
    assert reason in page and f'value="{name}"' in page
    assert User.objects.count() == 1


@pytest.mark.parametrize("twin", ["PAOLO", "pаolo", "ΡΑΟLΟ", "paoIo", "páolo", "ｐaolo"])
def test_a_name_cannot_pass_for_another(person, twin):
    person("Paolo")
    with pytest.raises(Conflict):
        services.sign_up(twin)


@pytest.mark.parametrize("name", ["", "..", "-x", "a/b", "a\0", "x" * 31, "ann\n", "a\u200bb"])
def test_a_name_that_could_not_be_shown_or_linked_is_refused(db, name):
    with pytest.raises(Invalid):
        services.sign_up(name)


def test_signing_in_ignores_the_names_case_but_not_the_passwords(ann, client):
    assert not signs_in(client, "ann", PASSWORD.upper())
    assert signs_in(client, "Ann")


def test_guessing_passwords_is_slowed_without_locking_out_the_room(ann, bob, client, rate_limits):
    guesses = [client.post("/signin/", {"username": "ann", "password": "no"}) for __ in range(21)]
    refused = next(guess for guess in guesses if guess.status_code == 429)
    assert int(refused["Retry-After"]) > 0
    assert signs_in(client, "bob")


def test_changing_a_password_ends_other_logins(ann, client_of, client):
    here, elsewhere = client_of(ann), client_of(ann)
    here.post("/settings/password/", {"old_password": PASSWORD, **NEW})
    assert (here.get("/settings/").status_code, elsewhere.get("/settings/").status_code) == (
        200,
        302,
    )
    assert signs_in(client, "ann", NEW["new_password1"])


def reset(client, path):
    form = client.get(path, follow=True)
    return (
        "new_password1" in form.text and client.post(form.wsgi_request.path, NEW).status_code == 302
    )


def test_a_reset_link_comes_by_email_whatever_the_host_header_says(
    ann, client, client_of, settings
):
    settings.EMAIL_ENABLED, settings.SITE_URL = True, "https://club.example"
    services.set_email(ann.user, "ann@example.org")
    client.post("/reset/", {"email": "ann@example.org"}, HTTP_HOST="elsewhere.example")
    path = re.search(r"https://club.example(\S+)", mail.outbox[0].body)[1]
    assert reset(client, path)
    assert signs_in(client_of(None), "ann", NEW["new_password1"])


def test_without_email_an_administrator_hands_over_a_link_that_works_once(ann, bob, client_of):
    assert "Ask one of its administrators" in client_of(None).get("/reset/").text
    assert client_of(bob).post("/manage/people/bob/", {"do": "reset"}).status_code == 403
    services.make_first_administrator(ann.user)
    page = client_of(ann).post("/manage/people/bob/", {"do": "reset"}).text
    path = re.search(r"/reset/[^\"]+", page)[0]
    assert reset(client_of(None), path)
    assert not reset(client_of(None), path)


def test_the_setup_link_makes_one_administrator(db, client_of):
    path = services.first_administrator_path()
    assert client_of(None).get("/setup/guess/").status_code == 404
    client_of(None).post(path, {"username": "first", "password": PASSWORD})
    assert (
        client_of(None).post(path, {"username": "second", "password": PASSWORD}).status_code == 404
    )
    assert list(User.objects.values_list("username", "is_superuser")) == [("first", True)]


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(ann, client_of, client):
    pages = client_of(ann)
    token = re.search(r'value="(\w{64})"\s+aria', pages.post("/settings/tokens/").text)[1]
    stored = ann.user.auth_token_set.get()
    assert token not in pages.get("/settings/tokens/").text and stored.digest != token
    bearer = {"Authorization": f"Bearer {token}"}
    assert client.get("/api/v1/me/", headers=bearer).json()["name"] == "ann"
    pages.post("/settings/tokens/", {"revoke": stored.token_key})
    assert client.get("/api/v1/me/", headers=bearer).status_code == 401


def test_an_invitation_is_remembered_until_it_is_replaced(ann, client):
    services.make_first_administrator(ann.user)
    services.set_sign_up(ann.user, by_invitation=True)
    client.get(services.invitation_path())
    assert client.get("/signup/").status_code == 200
    services.set_sign_up(ann.user, by_invitation=True)
    assert client.get("/signup/").status_code == 403


def test_changing_the_email_address_needs_the_password(ann, client_of):
    def address_after(**form):
        client_of(ann).post("/settings/", {"form": "contact", **form})
        ann.user.refresh_from_db()
        return ann.user.email

    assert address_after(email="a@example.org") == ""
    assert address_after(email="a@example.org", password="a guess") == ""
    assert address_after(email="a@example.org", password=PASSWORD) == "a@example.org"
    assert address_after(email="") == "a@example.org"
    address_after(email="a@example.org", email_notifications="on")
    assert services.preferences_of(ann)["email_notifications"]


@pytest.mark.parametrize("path", ["/settings/", "/settings/password/", "/settings/delete/"])
def test_a_signed_in_browser_cannot_guess_the_password_at_leisure(
    ann, client_of, rate_limits, path
):
    client, guess = client_of(ann), {"form": "contact", "email": "a@example.org", "password": "no"}
    assert {client.post(path, guess).status_code for __ in range(21)} == {200, 429}


@pytest.mark.parametrize("way", ["reset", "change", "command"])
def test_a_new_password_ends_the_accounts_tokens(ann, bob, client_of, api_of, monkeypatch, way):
    hers, his = api_of(ann), api_of(bob)
    if way == "reset":
        services.make_first_administrator(bob.user)
        client = client_of(None)
        client.post(client.get(services.password_reset_path(bob.user, ann.user)).url, NEW)
    elif way == "change":
        client_of(ann).post("/settings/password/", {"old_password": PASSWORD, **NEW})
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW["new_password1"])
        call_command("changepassword", "ann")
    assert [api.get("/api/v1/me/").status_code for api in (hers, his)] == [401, 200]
