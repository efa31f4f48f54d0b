"""The site's main job, from an empty data folder to a champion."""

from math import sqrt

import pytest
from playwright.sync_api import expect

from tests.browser.board_driver import BoardPage, play
from tests.browser.test_club_night import press, shot
from tests.support.services import wait_for
from tests.support.site import PASSWORD, unique

BOTS = ["BeginnerBot", "CasualBot", "ClubBot"]


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")


def read(page, path):
    return page.request.get(f"/api/v1/{path}").json()


def rated(ratings, experience, winner, loser):
    """The FIBS formula for a 1-point match, worked apart from the site's. Bots stay put."""
    upset = 1 - 1 / (1 + 10 ** ((ratings[loser] - ratings[winner]) * sqrt(1) / 2000))
    for name, sign in ((winner, 1), (loser, -1)):
        if name in experience:
            ratings[name] += sign * 4 * (5 - experience[name] / 100) * upset
            experience[name] += 1


def test_two_people_and_three_bots_play_a_knockout_to_its_champion(site, new_page):
    ann, bob = unique("ann"), unique("bob")
    pages = {ann: new_page(site), bob: new_page(site)}
    director, guest = pages.values()
    director.goto("/signup/")
    sign_up(director, ann)
    press(director, "Start a club", "link")
    director.get_by_label("Name").fill("The Anchor")
    press(director, "Start the club")
    press(director, "New tournament", "link")
    director.get_by_label("Name").fill("Friday Cup")
    director.get_by_label("Match length").fill("1")
    director.get_by_label("Clock").first.select_option("casual")
    director.get_by_label("Seeding").select_option("manual")
    press(director, "Create the tournament")

    # Seeds four and five meet in round one, so the two people play each other first.
    for bot in BOTS:
        press(director, f"+ {bot}")
    press(director, "Enter yourself")
    link = director.get_by_label("Link to share").input_value()
    guest.goto(link)
    press(guest, "Sign up to enter", "link")
    sign_up(guest, bob)
    press(guest, "Enter")
    expect(director.locator("#entrants")).to_contain_text(bob)
    shot(director, "knockout-entries")
    guest.goto("/players/")
    ratings = {name: read(director, f"players/{name}/")["rating"] for name in [*pages, *BOTS]}
    press(director, "Make the draw and start")

    path = f"tournaments/{link.split('/')[-2]}/"
    playing, order = [ann, bob], []
    while playing:
        for name in playing:
            # The call comes to whatever page the player is on.
            call = pages[name].locator("#waiting").get_by_role("link", name="I’m ready")
            call.click(timeout=180_000)
            pages[name].wait_for_url("**/matches/**")
        match = pages[playing[0]].url.split("/matches/")[1].split("/")[0]
        play(*(BoardPage(pages[name]) for name in playing))
        state = read(director, f"matches/{match}/")
        order.append((state["winner"], *set(state["players"]) - {state["winner"]}))
        for name in playing:
            press(pages[name], "Back to the event", "link")
        playing = [name for name in playing if name == state["winner"] and len(order) < 3]

    expect(director.locator(".honour.first")).to_be_visible(timeout=180_000)
    event = read(director, path)
    played = [p for p in event["pairings"] if p["status"] != "bye"]
    assert [p["status"] for p in played] == ["finished"] * 4
    expect(guest.locator(".honour.first")).to_contain_text(played[-1]["winner"])
    expect(guest.locator(".bracket .seat.won")).to_have_count(4)
    expect(guest.locator(".bracket .vacant")).to_have_count(0)
    assert [row["place"] for row in event["standings"]] == [1, 2, 3, 3, 5]
    shot(director, "knockout-finished")

    experience = dict.fromkeys(pages, 0)
    for winner, loser in order:
        rated(ratings, experience, winner, loser)
    for name, page in pages.items():
        page.goto(f"/players/{name}/")
        expect(page.get_by_role("row").filter(has_text="Friday Cup")).to_have_count(
            experience[name]
        )
        expect(page.locator("main")).to_contain_text("of 5")
        wait_for(
            lambda n=name: read(director, f"players/{n}/")["experience"] == experience[n],
            30,
            "ratings",
        )
        assert read(page, f"players/{name}/")["rating"] == pytest.approx(ratings[name])
