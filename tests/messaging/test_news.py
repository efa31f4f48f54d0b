"""A club's news, and the Markdown in which directors write."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core import mail

from accounts import services as accounts
from clubs import services as clubs
from common.markdown import as_html, as_line
from moderation import services as moderation
from tests.activity.test_inbox import mail_a_minute_later
from tests.tournaments.outputs import inbox


def test_news_goes_to_the_members_if_asked_and_vanishes_when_deleted(
    club, director, ann, bob, cyd, client_of, settings
):
    for member in (ann, bob):
        clubs.join(club, member)
    moderation.block(bob, director)
    settings.EMAIL_ENABLED = True
    accounts.set_email(ann.user, "ann@example.org")
    accounts.set_preferences(ann, email_notifications=True)
    desk, path = client_of(director), f"/clubs/{club.slug}/news/new/"
    desk.post(path, {"title": "Quiet", "text": "Only on the page"})
    post = desk.post(path, {"title": "New room", "text": "**Upstairs**", "tell_members": "on"}).url
    assert (inbox(ann), inbox(bob), inbox(cyd)) == (["The Anchor Point: New room"], [], [])
    desk.post(f"{post}edit/", {"title": "New room", "text": "**Downstairs**"})
    mail_a_minute_later()
    assert "Downstairs" in mail.outbox[0].body and post in mail.outbox[0].body
    assert "<strong>Downstairs</strong>" in client_of(None).get(post).text
    assert post in client_of(None).get(club.get_absolute_url()).text
    copy = ZipFile(BytesIO(desk.get(f"/clubs/{club.slug}/club.zip").getvalue()))
    assert "New room,**Downstairs**" in copy.read("news.csv").decode()
    desk.post(f"{post}delete/")
    assert inbox(ann) == [] and club.news.get().title == "Quiet"


def test_descriptions_are_markdown_on_every_page_that_shows_them(club, director, event, client):
    text = "Play **fast**: see https://example.org/rules"
    clubs.edit_club(director, club, description=text)
    coming, running = (event(field=field, description=text).id for field in ((), "AB"))
    paths = f"/tournaments/{coming}/", f"/tournaments/{running}/rules/"
    for path in (club.get_absolute_url(), *paths):
        page = client.get(path).text
        assert "<strong>fast</strong>" in page and "**" not in page
        assert '<a href="https://example.org/rules" rel="nofollow' in page
    assert "Play fast: see" in client.get("/clubs/").text


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](JaVa&#x73;cript:alert(1))",
        "<javascript:alert(1)>",
        "[a](data:image/png;base64,AAAA)",
        "![a](data:image/png;base64,AAAA)",
    ],
)
def test_html_scripts_and_pictures_stay_text(text):
    assert "<" not in as_html(text).removeprefix("<p>").removesuffix("</p>\n")


def test_markdown_fits_the_page_around_it():
    html = as_html("# Rules\nOne\nTwo\n\n| Prize |\n|--:|\n| £5 |\n\n![Map](https://example.org/m)")
    assert "<h3>Rules</h3>" in html and "One<br" in html and '<td class="align-right">' in html
    assert "style" not in html and "<img" not in html and ">Map</a>" in html
    assert as_line("# Rules\n- **One**\n  `two`\n- [three](/x) & four") == "One two three & four"
