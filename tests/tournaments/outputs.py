"""What an event's page, wall display and spreadsheets say, as plain values."""

import csv
import html
import io
import re

from django.utils.html import strip_tags


def _plain(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def honours(page):
    """Each title on a page, with its holders."""
    found = re.findall(r'class="honour[ "].*?<dt>(.*?)</dt>\s*<dd>(.*?)</dd>', page, re.S)
    return {_plain(title): _plain(names).split(", ") for title, names in found}


def last_table(page):
    """The place and name in each row of a page's last table of standings."""
    table = page[page.rindex('class="table standings"') :].split("</table>")[0]
    rows = re.findall(r'<td class="place">(.*?)</td>.*?<a[^>]*>(.*?)</a>', table, re.S)
    return [(None if _plain(p) == "–" else int(_plain(p)), _plain(name)) for p, name in rows]


def sheet(desk, name):
    text = desk.api.get(f"/api/v1/tournaments/{desk.id}/{name}.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def page(desk, name=""):
    response = desk.api.get(f"/tournaments/{desk.id}/{name}")
    assert response.status_code == 200
    return response.text


def form(page, button):
    """The address and hidden fields of the form that has this button, with the button's own."""
    for attributes, body in re.findall(r"<form([^>]*)>(.*?)</form>", page, re.S):
        for pressed, label in re.findall(r"<button([^>]*)>(.*?)</button>", body, re.S):
            if _plain(label).startswith(button):
                inputs = [*re.findall(r'<input([^>]*type="hidden"[^>]*)>', body), pressed]
                fields = [dict(re.findall(r'(\w+)="([^"]*)"', each)) for each in inputs]
                action = fields[-1].get("formaction") or "".join(
                    re.findall(r'action="([^"]*)"', attributes)
                )
                return action, {f["name"]: html.unescape(f["value"]) for f in fields if "name" in f}
    raise AssertionError(f"The page has no button {button!r}")


def inbox(player):
    return [line.text for line in player.notifications.all()]
