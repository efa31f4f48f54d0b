"""Reports, practice, the analysis board and import, used in a browser on the real site."""

import re

from playwright.sync_api import expect

from games.engine import Position, legal_plays
from tests.analysis.engines import needs_engine
from tests.browser.board_driver import BoardPage
from tests.formats.matches import SHORT
from tests.imports.files import DAMAGED, variant, zipped

pytestmark = needs_engine

ANALYSIS = 180_000


def play_badly(people, turns):
    """A match of a few turns, each the play that leaves the most blots, which is then resigned."""
    state = people[0].challenge(people[1], 1)
    by_name = {person.name: person for person in people}
    for person in people:
        state = person.act(state, "ready")
    while turns:
        mover = by_name[state["to_act"]]
        if not state["dice"]:
            state = mover.act(state, "roll")
            continue
        plays = legal_plays(Position.from_id(state["position_id"]), tuple(state["dice"]))
        worst = max(plays, key=lambda play: (play.result.mine[1:12].count(1), play.result.mine[1]))
        state, turns = mover.act(state, "play", play=str(worst)), turns - 1
    return people[1].act(state, "resign")


def test_from_a_finished_match_to_its_worst_blunder_put_right(site, new_page):
    people = [site.person("ann"), site.person("bob")]
    state = play_badly(people, 10)
    page = new_page(site, people[0])
    page.goto(f"/matches/{state['id']}/")
    page.locator("a[href$='/replay/']:visible").first.click()

    worst = page.locator("#worst li").first
    expect(worst).to_be_visible(timeout=ANALYSIS)
    expect(page.locator(".study-pr")).to_have_text([re.compile(r"\d+\.\d")] * 2)
    loss = worst.locator(".number").inner_text()
    culprit = next(person for person in people if person.name in worst.inner_text())
    page = new_page(site, culprit)
    page.goto(f"/matches/{state['id']}/replay/")
    page.locator("#worst a").first.click()
    expect(page.locator("#verdict h3")).to_contain_text(f"Blunder {loss[:4]}")
    best = page.locator(".study-play").first.inner_text()
    data = page.evaluate("JSON.parse(document.getElementById('data').textContent)")
    index = int(page.input_value("#link").rpartition("-")[2]) - 1
    moves = data["games"][0]["steps"][index]["play"]["candidates"][0]["moves"]

    page.get_by_role("link", name="Practise this").click()
    expect(page.locator(".checker.movable").first).to_be_visible()
    for start, end, __ in moves:
        BoardPage(page).drag(start, end)
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("heading", name="Right!")).to_be_visible()
    # The dice are random, and now and then the fuller search here ranks another play first.
    expect(page.locator(".study-plays")).to_contain_text(best)
    expect(page.locator("#solved")).to_contain_text("1 of")


def test_a_zip_with_one_damaged_file_is_imported_and_replayed(site, new_page):
    page = new_page(site, site.person(), "phone")
    page.goto("/import/")
    files = {"one.mat": SHORT, "broken.mat": DAMAGED, "two.txt": variant(1)}
    archive = {"name": "mine.zip", "mimeType": "application/zip", "buffer": zipped(files)}
    page.set_input_files("#files", archive)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", name="Import finished")).to_be_visible(timeout=ANALYSIS)
    expect(page.locator("#upload dd")).to_have_text(["2", "0", "1"])
    expect(page.locator("li", has_text="broken.mat")).to_contain_text("Game 1, line 8: 7/4 is")

    page.get_by_role("checkbox", name="Ann").check()
    page.get_by_role("button", name="These are me").click()
    expect(page.locator("#summary dd").first).to_have_text("2")
    page.get_by_role("link", name="Won 3–0").first.click()
    expect(page.locator("#graph svg")).to_be_visible(timeout=ANALYSIS)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    shown = page.locator("#verdict h3")
    expect(shown).to_have_text("3-1: 8/5 6/5")
    expect(page.locator("#xgid")).to_have_value(re.compile(r"-b----E-C---eE---c-e----B-:0:0:-1:31"))
    page.keyboard.press("ArrowRight")
    expect(shown).to_contain_text("6-4: 24/14")
    BoardPage(page).drag(2, 11)
    expect(shown).to_contain_text("6-2: 13/11* 13/7")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("m")
    here = shown.inner_text()
    page.goto(page.input_value("#link"))
    page.reload()
    expect(shown).to_have_text(here, use_inner_text=True)
    page.locator(".study-plot").click(position={"x": 1, "y": 10})
    expect(shown).to_have_text("3-1: 8/5 6/5")


def test_the_analysis_board(site, new_page):
    page = new_page(site, site.person())
    page.goto("/analysis/")
    page.fill("#paste", "XGID=-b----O-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10")
    page.get_by_role("button", name="Load").click()
    expect(page.locator("#paste-error")).to_contain_text("fifteen checkers")

    start = "XGID=-b----E-C---eE---c-e----B-"
    for terms in ("1:0:1:D:3:30:0:0:10", "0:0:1:00:0:0:0:5:0", "0:1:1:00:0:0:0:5:6"):
        page.fill("#paste", f"{start}:{terms}")
        page.get_by_role("button", name="Load").click()
        expect(page.locator("#xgid")).to_have_value(f"{start}:{terms}", timeout=ANALYSIS)
    page.fill("#paste", f"{start}:0:0:1:B:0:0:3:0:10")
    page.get_by_role("button", name="Load").click()
    expect(page.locator("#id-note")).to_contain_text("beavered")
    expect(page.locator("#cube")).to_have_value("4:0")

    pasted = "XGID=-aAaBaDaB---bD-b-A-cA-b-b-:1:1:-1:00:2:4:0:9:10"
    page.fill("#paste", pasted)
    page.get_by_role("button", name="Load").click()
    expect(page.locator("#verdict")).to_contain_text("Dark cannot double", timeout=ANALYSIS)
    expect(page.locator("#xgid")).to_have_value(pasted)

    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator("#verdict")).to_contain_text("The game is over")

    page.get_by_role("button", name="Reset").click()
    BoardPage(page).drag(24, 23)
    page.select_option("#on_roll", label="Light")
    page.select_option("#dice", "31")
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator(".study-play").first).to_have_text("8/5 6/5", timeout=ANALYSIS)
    expect(page.locator("#xgid")).to_have_value(re.compile(r"c-e---AA-:1:1:1:31:2:4:0:9"))
