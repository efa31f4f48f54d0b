"""What other sites and programs get: embeds, CORS, previews of links and read-only tokens."""

import re
from html import unescape

import pytest

from accounts import services as accounts
from clubs import services as clubs


@pytest.mark.parametrize("format_", ["knockout", "round_robin"])
def test_the_code_on_offer_frames_a_page_that_knows_no_reader(
    club, director, event, client_of, format_
):
    desk = event(format_, ["Ada", "Ben", "Cat"], name='The "Cup"')
    desk.beat("Ben", "Cat")
    client = client_of(director)
    offered = client.get(f"/clubs/{club.slug}/embeds/?event={desk.id}")
    assert "<iframe" not in offered.text and offered["X-Frame-Options"] == "DENY"
    frames = re.findall(
        r'<iframe src="http://testserver(\S+)" title="(.+?)"', unescape(offered.text)
    )
    assert [title for __, title in frames] == ["The &quot;Cup&quot;", "Club ratings"]
    for path, __ in frames:
        framed = client.get(path)
        assert "frame-ancestors *" in framed["Content-Security-Policy"]
        assert "X-Frame-Options" not in framed and not framed.cookies
        assert framed.text == client_of(None).get(path).text and "<form" not in framed.text
    assert "Ada" in client.get(frames[0][0]).text


def test_other_sites_scripts_may_read_the_api_without_credentials(club, client):
    origin = {"Origin": "https://elsewhere.example"}
    answer = client.get(f"/api/v1/clubs/{club.slug}/ratings/", headers=origin)
    assert answer["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in answer
    asking = origin | {"Access-Control-Request-Method": "DELETE"}
    allowed = client.options("/api/v1/me/", headers=asking)
    assert allowed["Access-Control-Allow-Methods"] == "GET, HEAD"
    assert "authorization" in allowed["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Origin" not in client.get("/", headers=origin)


def preview(client, path):
    found = re.findall(r'property="og:(\w+)"\s+content="([^"]*)"', client.get(path).text)
    return {name: unescape(value) for name, value in found}


def test_a_link_has_a_preview_unless_it_is_private(club, director, event, client, settings):
    settings.SITE_URL, client.defaults["HTTP_HOST"] = "https://club.example", "localhost"
    path = event(name='Tom & "Jo"', description="**Free** entry").model.get_absolute_url()
    assert preview(client, f"{path}?invitation=secret") == {
        "title": 'Tom & "Jo"',
        "description": "The Anchor Point · Knockout · Open for entries. Free entry",
        "type": "website",
        "site_name": "bgsite",
        "url": f"https://club.example{path}",
        "image": "https://club.example/icons/512.png",
    }
    clubs.edit_club(director, club, private=True, description="Hush")
    for hidden in (path, club.get_absolute_url()):
        assert not re.search("Tom|Free|Hush", str(preview(client, hidden)))


def test_a_read_only_token_reads_and_does_nothing_else(club, director, client_of, client):
    page = client_of(director).post("/settings/tokens/", {"read_only": ""}).text
    token = re.search(r'value="(ro_\w+)"\s+aria', page)[1]
    assert "read-only</span>" in page

    def answer(method, path, token=token):
        headers = {"Authorization": f"Bearer {token}"}
        return client.generic(method, f"/api/v1/{path}", headers=headers)

    assert answer("GET", "me/").json()["name"] == "dora"
    refused = [
        answer("POST", "clubs/"),
        answer("PATCH", "me/preferences/"),
        answer("DELETE", "me/devices/1/"),
        answer("GET", f"clubs/{club.slug}/invitation/"),
    ]
    assert {(each.status_code, each.json()["code"]) for each in refused} == {(403, "read_only")}
    assert answer("GET", "me/", token.removeprefix("ro_")).status_code == 401
    full = accounts.create_token(director)
    assert answer("GET", f"clubs/{club.slug}/invitation/", full).status_code == 200
