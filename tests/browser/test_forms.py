"""Forms on pages that change under the reader's hands."""

import re

from playwright.sync_api import expect

from tests.support.services import wait_for
from tests.support.site import unique


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_console_keeps_what_is_typed_and_ignores_a_tap_on_what_slid(site, new_page):
    director = site.person("director")
    club = director.post("clubs/", name=unique("Club "))["slug"]
    terms = {"name": "Night", "format": "swiss", "mode": "over_the_board", "match_length": 7}
    terms["tie_breaks"] = ["difference"]
    event = f"tournaments/{director.post('tournaments/', club=club, **terms)['id']}/"
    for name in "ABCDEFGHIJKL":
        director.post(f"{event}entries/", guest=f"Guest {name}")
    pairings = director.post(f"{event}start/")["pairings"]

    def decided():
        return sum(each["status"] == "finished" for each in director.get(event)["pairings"])

    page = new_page(site, director)
    page.clock.install()
    page.goto(f"/{event}console/")
    expect(page.locator("html[data-connected]")).to_be_attached()
    desks = page.locator("[data-pairing]")
    expect(desks).to_have_count(6)
    first, second, *__, last = (desk.get_attribute("data-pairing") for desk in desks.all())
    points = {
        each: page.locator(f'[data-pairing="{each}"] [name="loser_points"]')
        for each in (second, last)
    }
    points[last].fill("4")
    points[second].fill("3")
    winner = next(each["players"][0] for each in pairings if str(each["id"]) == first)
    director.post(f"pairings/{first}/result/", winner=winner)
    expect(desks).to_have_count(5)
    expect(points[last]).to_have_value("4")
    expect(points[second]).to_be_focused()
    page.keyboard.press("Backspace")
    page.keyboard.type("2")
    expect(points[second]).to_have_value("2")

    # With the page's time stopped, the second tap is too soon however slow the machine is.
    button = desks.first.locator('[name="winner"]').first
    expect(button).to_be_enabled()
    with page.expect_navigation():
        button.click()
    expect(button).to_be_enabled()
    spot = middle(button)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    with page.expect_navigation():
        page.mouse.click(*spot)
    expect(desks).to_have_count(3)
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).name", spot) == "winner"
    page.mouse.click(*spot)
    expect(page.get_by_role("button", name="Sign out", include_hidden=True)).to_be_enabled()
    page.clock.resume()
    expect(button).to_be_enabled()
    assert decided() == 3
    page.mouse.click(*spot)
    wait_for(lambda: decided() == 4)


def test_no_field_out_of_sight_holds_a_form_up_and_a_double_click_sends_it_once(site, new_page):
    person = site.person()
    page = new_page(site, person)
    page.goto("/challenges/new/")
    clock, days = page.get_by_label("Clock"), page.get_by_label("Days a turn", exact=True)
    clock.select_option("correspondence")
    days.fill("9")
    clock.select_option("speed")
    clock.select_option("correspondence")
    expect(days).to_be_editable()
    clock.select_option("speed")
    page.get_by_role("button", name="Challenge").dblclick()
    expect(page).to_have_url(re.compile(r"/challenges/\w{8}/"))
    [offer] = (
        each for each in person.get("challenges/")["results"] if each["challenger"] == person.name
    )
    assert offer["clock"] == {"reserve": 120, "delay": 10}
    page.get_by_role("button", name="Withdraw").click()
    expect(page).to_have_url("/play/")
