from io import BytesIO

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from accounts import services as accounts


def picture(size=(300, 100), colour="blue", format="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(file := BytesIO(), format, **options)
    return file.getvalue()


@pytest.fixture
def save(ann, client_of, committed):
    """Sends the site's settings form as its administrator."""
    accounts.make_first_administrator(ann.user)

    def post(name="Oak Club", logo=None, **fields):
        if logo is not None:
            fields["logo"] = SimpleUploadedFile("logo.png", logo)
        with committed():
            return client_of(ann).post("/manage/site/", {"name": name, **fields})

    yield post
    cache.clear()


def icons(client):
    listed = client.get("/manifest.webmanifest").json()["icons"]
    return [(icon, Image.open(BytesIO(client.get(icon["src"]).content))) for icon in listed]


def test_the_name_is_on_pages_in_the_manifest_and_in_mail(save, client, ann, settings, mailoutbox):
    client.get("/")
    save("Oak & Ash, Leeds")
    assert "· Oak &amp; Ash, Leeds</title>" in client.get("/signin/").text
    assert client.get("/manifest.webmanifest").json()["name"] == "Oak & Ash, Leeds"
    settings.EMAIL_ENABLED = True
    accounts.set_email(ann.user, "ann@example.org")
    client.post("/reset/", {"email": "ann@example.org"})
    assert mailoutbox[0].subject.endswith("for Oak & Ash, Leeds")
    assert mailoutbox[0].from_email.startswith('"Oak & Ash, Leeds" <')


def test_the_name_and_logo_cost_a_page_no_query(save, client, django_assert_num_queries):
    save(logo=picture())
    client.get("/signin/")
    with django_assert_num_queries(0):
        assert "Oak Club" in client.get("/signin/").text


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF"])
def test_icons_are_drawn_from_the_logo_at_the_sizes_promised(save, client, format):
    save(logo=picture(format=format))
    for icon, drawn in icons(client):
        assert (drawn.format, icon["sizes"]) == ("PNG", "{}x{}".format(*drawn.size))
        assert drawn.getpixel((96, 96)) == pytest.approx((0, 0, 255), abs=3)
        assert "immutable" in client.get(icon["src"])["Cache-Control"]


def test_a_logo_stays_until_it_is_replaced_or_removed(save):
    seen = []
    for change in ({}, {"logo": picture()}, {}, {"logo": picture(colour="red")}):
        save(**change)
        seen.append(accounts.branding().small_icon)
    save(remove_logo="on")
    assert seen[1] == seen[2] and len(set(seen)) == 3
    assert accounts.branding().small_icon == seen[0]


def test_nothing_but_the_picture_is_kept(save):
    save(logo=picture(format="JPEG", comment=b"home address") + b"<script>")
    stored = bytes(accounts.site_settings().logo)
    assert stored.startswith(b"\x89PNG") and b"home address" not in stored


@pytest.mark.parametrize(
    ("logo", "cause"),
    [
        (b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "An SVG file"),
        (b"minutes of the meeting", "not a whole PNG"),
        (picture()[:80], "not a whole PNG"),
        (picture(format="TIFF"), "not a whole PNG"),
        (b"", "is empty"),
        (picture((16, 16)), "under 48 pixels"),
        (picture((6000, 5000), 0, mode="1"), "25 million pixels"),
        (bytes(5 * 2**20 + 1), "5 MB"),
    ],
    ids=["svg", "text", "cut short", "tiff", "empty", "tiny", "vast", "heavy"],
)
def test_a_bad_logo_is_refused_with_its_cause_and_the_typed_name_is_kept(save, logo, cause):
    page = save(logo=logo)
    assert cause in page.context["form"].errors["logo"][0]
    assert 'value="Oak Club"' in page.text
    assert accounts.branding().name == "bgsite"


def test_the_visitors_game_is_turned_off_and_an_invitation_does_not_lose_the_choice(save, ann):
    save()
    assert not accounts.visitors_may_play()
    save(visitors_play="on")
    accounts.set_sign_up(ann.user, by_invitation=True)
    save()
    accounts.set_sign_up(ann.user, by_invitation=False)
    assert accounts.visitors_may_play()
