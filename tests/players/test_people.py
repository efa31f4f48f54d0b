"""Profiles, pictures, real names and following."""

import json
from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.template import Context, Template
from PIL import Image

from accounts import presence, registry
from accounts import services as accounts
from accounts.models import Follow, Picture, Player, Profile, User
from clubs import services as clubs
from common.text import isolated
from games import services as games
from games.engine import Rules
from moderation import services as moderation
from players import people

REAL_NAME = "Annabel Quist"


def photo(size=(900, 600)):
    exif, file = Image.Exif(), BytesIO()
    exif[0x010E] = "where I live"
    Image.new("RGB", size, "red").save(file, "JPEG", exif=exif)
    file.name = "me.jpg"
    file.seek(0)
    return file


@pytest.fixture
def club(ann, bob):
    club = clubs.create_club(ann, "The Bar Point")
    clubs.join(club, bob)
    return club


@pytest.fixture
def moderator(cyd):
    User.objects.filter(player=cyd).update(is_staff=True)
    return cyd


def test_a_real_name_is_for_ones_clubs_unless_one_chooses_otherwise(club, ann, bob, cyd, client_of):
    def readers():
        member = f"{club.get_absolute_url()}players/{ann.pk}/"
        paths = "/players/ann/", "/api/v1/players/ann/", f"/clubs/{club.slug}/members/", member
        seen = {
            reader: {REAL_NAME in client.get(path).text for path in paths}
            for reader, client in clients.items()
        }
        assert all(len(answers) == 1 for answers in seen.values())
        return {reader for reader, answers in seen.items() if True in answers}

    clients = {reader: client_of(reader) for reader in (ann, bob, cyd, None)}
    clubs.create_club(cyd, "Another club")
    clients[ann].post("/settings/profile/", {"real_name": REAL_NAME})
    assert readers() == {ann, bob}
    clubs.leave(club, bob)
    assert readers() == {ann}
    clients[ann].post("/settings/profile/", {"real_name": REAL_NAME, "real_name_public": "on"})
    assert readers() == {ann, bob, cyd, None}


def test_a_picture_is_redrawn_and_replaces_the_drawn_face(ann, client_of):
    client = client_of(ann)
    assert "faces.svg#head" in client.get("/players/ann/").text
    for __ in range(2):
        client.post("/settings/profile/", {"picture": photo(), "country": "TR", "about": "<b>Hi"})
    url = f"/pictures/{Picture.objects.get().pk}.webp"
    page, served = client_of(None).get("/players/ann/").text, client_of(None).get(url).content
    assert url in page and "Türkiye" in page and "&lt;b&gt;Hi" in page
    assert Image.open(BytesIO(served)).size == (256, 256) and b"where I live" not in served

    client.post("/settings/profile/", {"about": "Hello"})
    assert client.get(url).status_code == 200
    client.post("/settings/profile/", {"remove_picture": "on"})
    assert client.get(url).status_code == 404


def test_a_file_that_is_no_picture_is_refused_and_the_words_are_kept(ann, client_of):
    broken = BytesIO(photo().read(300))
    broken.name = "me.jpg"
    page = client_of(ann).post("/settings/profile/", {"picture": broken, "about": "Keen"}).text
    assert "not a whole PNG" in page and "Keen" in page and not Profile.objects.exists()


def test_a_profile_is_changed_through_the_api(ann, api_of):
    def patch(**body):
        return api_of(ann).patch("/api/v1/me/profile/", body)

    own = patch(
        country="jp", about=" Two\nlines ", picture=b64encode(photo().read()).decode()
    ).json()
    shown = api_of(None).get("/api/v1/players/ann/").json()
    assert (shown["country"], shown["about"], shown["online"]) == ("JP", "Two lines", False)
    assert shown["picture"] == own["picture"] and own["picture"].endswith(".webp")
    for bad in ({"country": "XX"}, {"picture": "é"}, {"picture": "AAAA"}, {"about": "x" * 301}):
        assert patch(**bad).status_code == 400
    assert patch(picture=None).json() == own | {"picture": None}


def test_a_moderator_removes_a_picture_and_a_muted_player_cannot_put_it_back(
    ann, moderator, client_of
):
    accounts.edit_profile(ann, picture=photo(), about="Rude", country="DE")
    for order in ("remove picture", "remove words", "mute 1"):
        client_of(moderator).post("/manage/people/ann/", {"do": order})
    assert client_of(ann).post("/settings/profile/", {"picture": photo()}).status_code == 403
    assert not Picture.objects.exists()
    assert Profile.objects.values_list("about", "country").get() == ("", "DE")


def test_a_profile_is_in_its_players_download_and_goes_with_the_account(ann, bob, client_of):
    accounts.edit_profile(ann, picture=photo(), real_name=REAL_NAME)
    people.follow(ann, bob)
    people.follow(bob, ann)
    archive = ZipFile(BytesIO(b"".join(client_of(ann).get("/settings/data.zip").streaming_content)))
    account = json.loads(archive.read("account.json"))
    assert account["profile"]["real_name"] == REAL_NAME and "picture.webp" in archive.namelist()
    assert account["following"] == [{"followed__name": "bob"}]
    registry.delete_account(ann)
    assert not any(model.objects.exists() for model in (Profile, Picture, Follow))


def test_followed_players_who_are_on_come_first(ann, bob, cyd, client_of):
    client = client_of(ann)
    client.post("/players/bob/follow/")
    client.post("/api/v1/players/cyd/follow/")
    presence.arrive(cyd.pk, "")
    listed = client.get("/api/v1/me/following/").json()["results"]
    assert listed == [{"name": "cyd", "online": True}, {"name": "bob", "online": False}]
    for path in ("/", "/following/"):
        page = client.get(path).text
        assert "?opponent=cyd" in page and "?opponent=bob" not in page and "/players/bob/" in page
    client.post("/players/bob/follow/", {"undo": ""})
    assert list(people.followed_by(ann)) == [cyd]


def test_a_block_ends_following_and_prevents_it(ann, bob, api_of):
    people.follow(ann, bob)
    moderation.block(bob, ann)
    assert api_of(ann).post("/api/v1/players/bob/follow/").status_code == 400
    assert not Follow.objects.exists()


def test_a_director_gives_a_club_a_logo_and_a_colour_and_a_moderator_removes_the_logo(
    club, ann, moderator, client_of
):
    form = {"name": club.name, "joining": "open", "colour": "navy", "logo": photo()}
    assert client_of(ann).post(f"/clubs/{club.slug}/edit/", form).status_code == 302
    page = client_of(None).get(club.get_absolute_url()).text
    assert "tint-navy" in page and Picture.objects.get().pk in page
    client_of(moderator).post(f"/clubs/{club.slug}/logo/remove/")
    assert not Picture.objects.exists()

    path, logo = f"/api/v1/clubs/{club.slug}/", {"logo": b64encode(photo().read()).decode()}
    assert client_of(moderator).patch(path, logo, format="json").status_code == 403
    assert client_of(ann).patch(path, logo, format="json").json()["logo"].endswith(".webp")
    client_of(ann).post(f"/clubs/{club.slug}/delete/")
    assert not Picture.objects.exists()


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("ann beat bob 5–3.", "ann beat bob 5–3."),
        ("ann beat דנה כהן 5–3.", "ann beat <דנה כהן> 5–3."),
        ("علي7 – דנה: 2", "<علي7> – <דנה>: 2"),
    ],
)
def test_right_to_left_names_are_set_apart(sentence, expected):
    marked = expected.replace("<", "\u2068").replace(">", "\u2069")
    assert isolated(sentence) == isolated(marked) == marked


def test_right_to_left_names_are_set_apart_in_templates_and_notices(person, ann):
    source = "{% load i18n %}{% blocktranslate %}{{ who }}: 5{% endblocktranslate %}"
    assert Template(source).render(Context({"who": Player(name="דנה")})) == "\u2068דנה\u2069: 5"
    games.challenge(person("דנה"), ann, Rules(5), rated=False)
    assert ann.notifications.get().text.startswith("\u2068דנה\u2069 challenges you")
