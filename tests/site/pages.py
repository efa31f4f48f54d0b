"""Reading a page's links and forms, and filling the forms in as a browser would."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.site import PASSWORD

TOKENS = ("csrfmiddlewaretoken", "form_key")
VOID = {"input", "br", "hr", "img", "link", "meta"}
BY_NAME = {"who": "member", "opponent": "member", "username": "newcomer", "answer": "roll"}
BY_TYPE = {
    "password": PASSWORD,
    "email": "somebody@example.org",
    "url": "https://hooks.invalid/",
    "number": "1",
    "date": "2999-01-01",
    "datetime-local": "2999-01-01T12:00",
}


@dataclass
class Form:
    action: str
    values: dict = field(default_factory=dict)
    hidden: dict = field(default_factory=dict)
    # For each field that is typed in, the `data-when` rules around it.
    rules: dict = field(default_factory=dict)
    files: list = field(default_factory=list)

    def out_of_sight(self):
        """The fields that the page hides while the others are as they are."""
        return [
            name
            for name, rules in self.rules.items()
            for other, negated, values in re.findall(r"([\w-]+)(!?)=(\S*)", rules)
            if (self.values.get(other, [self.hidden.get(other, "")])[0] in values.split(","))
            == bool(negated)
        ]


@dataclass
class Button:
    form: Form
    action: str
    sends: dict

    @property
    def meaning(self):
        """What pressing it asks for, apart from what is typed."""
        unseen = {name: value for name, value in self.form.hidden.items() if name not in TOKENS}
        return self.action, tuple(self.sends.items()), tuple(unseen.items())

    def press(self, client, **typed):
        files = {name: SimpleUploadedFile("some.csv", b"Name\nZoe\n") for name in self.form.files}
        data = {**self.form.hidden, **self.form.values, **files, **typed, **self.sends}
        return client.post(self.action, data, format="multipart")


class Page(HTMLParser):
    """`links` on the site, and the `buttons` of its POST forms, with what is required filled in."""

    def __init__(self, url, html):
        super().__init__()
        self.url, self.links, self.buttons = url, [], []
        self.form = self.select = self.textarea = None
        self.open = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = {name: value or "" for name, value in attributes}
        if tag not in VOID:
            self.open.append((tag, has.get("data-when", "")))
        if tag == "a" and has.get("href", "").startswith("/"):
            self.links.append(has["href"].partition("#")[0])
        elif tag == "form" and has.get("method") == "post":
            self.form = Form(urljoin(self.url, has.get("action", "")))
        elif self.form and "disabled" not in has:
            self._control(self.form, tag, has)

    def handle_endtag(self, tag):
        while any(name == tag for name, __ in self.open) and self.open.pop()[0] != tag:
            pass
        if tag == "form":
            self.form = None
        elif tag in ("select", "textarea"):
            self.select = self.textarea = None

    def handle_data(self, data):
        if self.textarea and data.strip():
            self.form.values[self.textarea] = [data.strip()]

    def _control(self, form, tag, has):
        name = has.get("name")
        if tag == "button" and has.get("type") != "button":
            action = urljoin(self.url, has["formaction"]) if "formaction" in has else form.action
            self.buttons.append(Button(form, action, {name: has.get("value", "")} if name else {}))
        elif tag == "select":
            self.select = has
        elif tag == "option" and self.select:
            name = self.select["name"]
            chosen = form.values.get(name)
            if "selected" in has or not chosen or (chosen == [""] and "required" in self.select):
                form.values[name] = [has.get("value", "")]
        elif tag == "textarea":
            self.textarea, form.values[name] = name, ["Something"]
        elif tag == "input" and name:
            self._input(form, name, has.get("type", "text"), has)

    def _input(self, form, name, kind, has):
        if kind == "hidden":
            form.hidden[name] = has.get("value", "")
        elif kind == "file":
            form.files += [name] * ("image" not in has.get("accept", ""))
        elif kind == "radio":
            if "checked" in has or name not in form.values:
                form.values[name] = [has["value"]]
        elif kind == "checkbox":
            # A box with a value is one of a list, from which something has to be chosen.
            if "checked" in has or "value" in has or "required" in has:
                form.values.setdefault(name, []).append(has.get("value", "on"))
        else:
            needed = BY_NAME.get(name) or BY_TYPE.get(kind, "Something")
            form.values[name] = [has.get("value") or (needed if "required" in has else "")]
            form.rules[name] = " ".join(rule for __, rule in self.open)
