"""A director runs an evening from a phone, and the draw can be read anywhere."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

GUESTS = [
    "Ada Stone", "Benedikt Rosenqvist", "Cal", "Dilys Moor", "Emre", "Farah Nouri", "Gus",
    "Hanne Vik", "Ivo", "June Okafor",
]  # fmt: skip

# The smallest name as it is drawn, in pixels, and how many names run into their box's edge.
LEGIBILITY = """() => {
  const names = [...document.querySelectorAll(".bracket .seat:not(.vacant) .name")];
  const size = (name) => parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().a;
  const clipped = (name) => name.getBBox().width > name.parentNode.width.baseVal.value;
  return {
    smallest: Math.min(...names.map(size)),
    clipped: names.filter(clipped).length,
    sideways: document.documentElement.scrollWidth > innerWidth,
  };
}"""


def shot(page, name):
    if folder := os.environ.get("BGSITE_TEST_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()


def rule(page, title, choose=None, **fields):
    """Open one of the folded rulings, fill it in and send it."""
    page.locator("summary", has_text=title).click()
    form = page.locator("details[open] form")
    if choose:
        form.get_by_label(choose, exact=True).check()
    for label, value in fields.items():
        form.get_by_label(label, exact=True).fill(value)
    press(page, title)


def desk_of(page, name):
    return page.locator(".desk").filter(has=page.get_by_role("button", name=f"{name} won"))


@pytest.mark.parametrize("browser_name", ["chromium", "firefox"])
def test_a_club_night_with_guests_a_latecomer_a_no_show_and_a_correction(site, new_page):
    director, ann, bob = site.person("dora"), site.person("ann"), site.person("bob")
    club = director.post("clubs/", name="The Anchor")["slug"]
    page = new_page(site, director, "phone")
    page.goto(f"/clubs/{club}/")
    press(page, "New tournament", "link")
    press(page, "Club night", "link")
    page.get_by_label("Seeding").select_option("manual")
    shot(page, "night-form")
    press(page, "Create the tournament")
    url = page.url
    api = f"tournaments/{url.split('/')[-2]}/"

    press(page, "From a list or spreadsheet", "link")
    page.get_by_label("Or paste the cells").fill("\n".join(GUESTS[:9]))
    press(page, "Preview")
    shot(page, "night-import")
    press(page, "Import, adding 9 rows")
    for name in (GUESTS[9], ann.name, bob.name):
        page.locator("#add").get_by_label("Name").fill(name)
        press(page, "Add")
    expect(page.locator("#entering")).to_contain_text("Takes about")
    shot(page, "night-entries")
    wall, phone = new_page(site), new_page(site, ann, "phone")
    wall.goto(f"{url}wall/")
    phone.goto(url)
    press(page, "Make the draw and start")

    rule(page, "Add a latecomer", Name="Kit Late")
    expect(desk_of(page, "Kit Late")).to_contain_text("Dilys Moor")
    with page.expect_navigation():
        desk_of(page, "June Okafor").get_by_role("link", name="Rulings").click()
    shot(page, "night-pairing")
    rule(page, "Forfeit", choose="June Okafor")
    press(page, "June Okafor", "link")
    rule(page, "Withdraw")
    expect(page.locator("main")).to_contain_text("will play no further match")
    press(page, "Go ahead")

    # A player reports from her phone. Her opponent is a guest, so it goes to the director.
    press(phone, "Report the result", "link")
    press(phone, f"{ann.name} won")
    expect(page.locator(".urgent")).to_contain_text(f"{ann.name} reports")
    shot(page, "night-console")
    press(page, f"{ann.name} won")

    # The wrong name is tapped, and that is noticed only after the next match.
    press(page, "Ivo won")
    press(page, "Ada Stone won")
    with page.expect_navigation():
        page.locator(".fixture", has_text="Hanne Vik").click()
    rule(page, "Correct the result", choose="Hanne Vik")
    expect(page.locator("main")).to_contain_text("The result of Ada Stone – Ivo will be void.")
    press(page, "Go ahead")
    expect(wall.locator("#wall-now .fixture", has_text="Ada Stone")).to_contain_text("Hanne Vik")
    shot(wall, "night-wall")
    wall.close()
    phone.close()

    while page.locator(".desk").count():
        with page.expect_navigation():
            page.locator(".desk button[name=winner]").first.click()
    expect(page.locator(".honours")).to_contain_text(
        re.compile(r"Champion\s*Ada Stone\s*Consolation")
    )
    state = director.get(api)
    places = {row["player"]: row["place"] for row in state["standings"]}
    assert (state["status"], len(places), places["June Okafor"]) == ("finished", 13, 13)
    press(page, "Log", "link")
    for line in ("Kit Late came late", "June Okafor forfeited", "Reason: Entered wrongly"):
        expect(page.locator("#log")).to_contain_text(line)


@pytest.mark.parametrize("size", [13, 128])
def test_a_bracket_is_legible_on_a_desktop_a_phone_and_paper(site, new_page, size):
    director = site.person("dora")
    club = director.post("clubs/", name="Open")["slug"]
    made = director.post("tournaments/", club=club, name="Winter Open", format="consolation")
    path = f"tournaments/{made['id']}/"
    names = [f"{GUESTS[n % 10]} {n // 10 or ''}" for n in range(size)]
    director.post(f"{path}entries/import/", text="\n".join(names), store=True)
    ready = [p for p in director.post(f"{path}start/")["pairings"] if p["status"] == "ready"]
    for pairing in ready[:4]:
        director.post(
            f"pairings/{pairing['id']}/result/", winner=pairing["players"][1], score=[5, 2]
        )
    for screen in ("phone", "desktop"):
        page = new_page(site, size=screen)
        page.goto(f"/{path}")
        seen = page.evaluate(LEGIBILITY)
        assert (seen["smallest"] >= 11, seen["clipped"], seen["sideways"]) == (True, 0, False), seen
        shot(page, f"bracket-{size}-{screen}")
    winner = ready[0]["players"][1]
    page.get_by_label("Light up a player’s path").select_option(label=winner)
    expect(page.locator(".seat.lit")).to_have_count(2)
    expect(page.locator(".trail.lit")).to_have_count(1)
    expect(page.locator(".seat.lit").last).to_be_in_viewport()
    page.get_by_role("button", name="Zoom out").click()
    zoomed = page.evaluate(LEGIBILITY)["smallest"]
    assert zoomed < seen["smallest"]
    director.post(f"pairings/{ready[-1]['id']}/result/", winner=ready[-1]["players"][0])
    expect(page.locator(".seat.won")).to_have_count(5)
    assert (page.evaluate(LEGIBILITY)["smallest"], page.locator(".seat.lit").count()) == (zoomed, 2)
    # The width of A4 inside its margins. 7.5 px is about 5.6 pt.
    page.set_viewport_size({"width": 703, "height": 1032})
    page.emulate_media(media="print")
    page.goto(f"/{path}sheet/")
    assert page.evaluate(LEGIBILITY)["smallest"] >= 7.5
    assert (
        max(page.eval_on_selector_all(".bracket-card", "all => all.map(c => c.offsetHeight)"))
        < 1032
    )
    shot(page, f"bracket-{size}-paper")
