"""What a live update keeps of the reader's doing, on a page with nothing else on it."""

import pytest
from playwright.sync_api import expect

PATCH = """async (html) => {
  const { patch } = await import("/static/js/site/patch.js");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("region");
  patch(document.getElementById("region"), fresh);
}"""


def region(rows, options="abc", points=""):
    choices = "".join(f'<option value="{each}">{each}</option>' for each in options)
    forms = (
        f"""<details class="{row}"><summary>{row}</summary><form action="/rule/">
          <input type="hidden" name="row" value="{row}"><input name="reason">
          <input name="points" value="{points}"><input type="checkbox" name="sure">
          <textarea name="text"></textarea><select name="who">{choices}</select>
          <button>Go</button></form></details>"""
        for row in rows
    )
    return f'<div id="region">{"".join(forms)}</div>'


@pytest.fixture
def page(board_site, new_page):
    page = new_page(board_site)
    page.route("**/bare/", lambda to: to.fulfill(content_type="text/html", body=region("xy")))
    page.goto("/bare/")
    for summary in page.locator("summary").all():
        summary.click()
    return page


def sent_by(page, row):
    return page.locator(f".{row} form").evaluate("form => Object.fromEntries(new FormData(form))")


def test_what_was_typed_stays_with_its_row_through_several_updates(page):
    page.locator(".x [name=points]").fill("9")
    page.locator(".y [name=sure]").check()
    page.locator(".y select").select_option("b")
    page.locator(".y textarea").fill("Long")
    page.locator(".y [name=reason]").fill("Lte")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    for rows, options in (("wxy", "abc"), ("yw", "bc"), ("y", "cab"), ("zy", "cab")):
        page.evaluate(PATCH, region(rows, options, points="5"))
    page.keyboard.type("a")
    typed = {"reason": "Late", "sure": "on", "text": "Long", "who": "b"}
    assert sent_by(page, "y") == {"row": "y", "points": "5", **typed}
    assert sent_by(page, "z") == {"row": "z", "points": "5", "reason": "", "text": "", "who": "c"}
    expect(page.locator("details[open]")).to_have_class(["y"])
    expect(page.locator("#region [id]")).to_have_count(0)


def test_the_row_that_takes_anothers_place_gets_neither_its_text_nor_its_focus(page):
    page.locator(".x [name=reason]").fill("Late")
    page.locator(".x button").focus()
    page.evaluate(PATCH, region("y"))
    assert sent_by(page, "y")["reason"] == ""
    expect(page.locator("body")).to_be_focused()
