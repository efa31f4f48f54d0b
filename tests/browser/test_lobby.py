"""Finding a game, and being told of one, on ordinary pages."""

import re

from playwright.sync_api import expect

from tests.support.services import wait_for


def test_an_open_challenge_appears_in_the_lobby_and_takes_both_to_the_board(site, new_page):
    maker, taker = site.person(), site.person()
    making, looking = new_page(site, maker), new_page(site, taker, "phone")
    looking.goto("/play/")
    making.goto("/challenges/new/")
    expect(making.get_by_label("Days a turn", exact=True)).to_be_hidden()
    making.get_by_label("Clock").select_option("correspondence")
    making.get_by_label("Days a turn", exact=True).fill("3")
    making.get_by_role("button", name="Challenge").click()

    offer = (
        looking.get_by_role("listitem").filter(has_text=maker.name).filter(has_text="3 days a turn")
    )
    offer.get_by_role("button", name="Accept").click()
    for page in (making, looking):
        expect(page).to_have_url(re.compile("/matches/"))
    wait_for(lambda: maker.get("matches/?status=playing")["results"])


def test_a_challenge_reaches_its_player_on_whatever_page_they_are_on(site, new_page):
    challenger, player = site.person(), site.person()
    page = new_page(site, player)
    page.goto("/clubs/")
    expect(page.locator("html[data-connected]")).to_be_attached()

    state = challenger.challenge(player, length=7)
    bar = page.get_by_role("region", name="Waiting for you")
    expect(bar).to_contain_text(f"{challenger.name} challenges you")
    expect(page).to_have_title(re.compile(r"^\(1\) Clubs"))
    expect(page.get_by_role("link", name="Inbox")).to_contain_text("1")

    challenger.act(state, "cancel")
    expect(bar).to_be_hidden()
    expect(page).to_have_title(re.compile("^Clubs"))


def test_one_tap_each_pairs_two_players_and_a_third_sees_their_board(site, new_page):
    pages = [new_page(site, site.person(), size) for size in ("desktop", "phone")]
    for page in pages:
        page.goto("/play/")
        page.get_by_role("button", name="7 points Casual").click()
        expect(page.locator("html[data-connected]")).to_be_attached()
    for page in pages:
        expect(page.locator("#match")).to_have_attribute("data-status", "playing")

    watching = new_page(site)
    watching.goto("/play/")
    expect(watching.locator(".live-board[data-drawn] .live-surface svg").first).to_be_visible()
