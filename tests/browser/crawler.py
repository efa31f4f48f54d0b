"""Following every link of a running site over HTTP, and choosing the pages worth a browser."""

import re
from collections import Counter, deque
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

from django.urls import Resolver404, resolve

# Every address is fetched once. Each role fetches so many of a kind again, or with a query.
AGAIN = 2
# Fragments that a script reads: a step of a replay, or of a lesson.
SCRIPTED = re.compile(r"g\d+-\d+|\d+")


def route_of(url):
    try:
        return "/" + resolve(urlsplit(url).path).route
    except Resolver404:
        return ""


class Document(HTMLParser):
    """`parts` are the styles that it uses, and `controls` what its own part lets a reader do."""

    def __init__(self, text):
        super().__init__()
        self.links, self.ids, self.parts, self.controls = [], set(), set(), set()
        self.in_main = False
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.in_main |= tag == "main"
        self.ids.add(given.get("id"))
        self.links += [given[name] for name in ("href", "src") if name in given]
        self.parts.update((given.get("class") or "").split())
        if self.in_main and tag == "form":
            self.controls.add(route_of(given.get("action") or ""))
        if self.in_main and tag in ("button", "summary"):
            self.controls.add(tag)

    def handle_endtag(self, tag):
        self.in_main &= tag != "main"


@dataclass
class Crawl:
    """`pages` are for a browser: each is the first of its route, or shows something new."""

    origin: str
    faults: list = field(default_factory=list)
    pages: list = field(default_factory=list)
    routes: set = field(default_factory=set)
    documents: dict = field(default_factory=dict)
    fetched: set = field(default_factory=set)
    fragments: set = field(default_factory=set)
    shown: set = field(default_factory=set)
    followed: Counter = field(default_factory=Counter)

    def follow(self, role, client, links, source="the start"):
        queue = deque((urljoin(self.origin, link), source) for link in links)
        while queue:
            link, source = queue.popleft()
            url, fragment = urldefrag(link)
            if not url.startswith(self.origin):
                continue
            if fragment and not SCRIPTED.fullmatch(fragment):
                self.fragments.add((role, url, fragment, source))
            if self._is_due(role, url):
                found = self._fetch(role, client, url, source)
                queue += [(each, url) for each in found]

    def dangling(self):
        """The links to a part of a page that has no such part, for any role that fetched it."""
        return [
            f"{role}: {source} links to {url}#{fragment}, which is not there"
            for role, url, fragment, source in self.fragments
            if url in self.documents and fragment not in self.documents[url]
        ]

    def _is_due(self, role, url):
        if (role, url) in self.fetched:
            return False
        query = parse_qs(urlsplit(url).query)
        kind = (role, route_of(url), *sorted(query))
        known = url in self.documents or query
        if known and (not kind[1] or self.followed[kind] >= AGAIN):
            return False
        self.followed[kind] += 1
        self.fetched.add((role, url))
        return True

    def _fetch(self, role, client, url, source):
        response = client.get(url, follow_redirects=True)
        ids = self.documents.setdefault(url, set())
        if response.status_code != 200:
            self.faults.append(f"{role}: {source} links to {url}: {response.status_code}")
            return []
        self.routes.update(route_of(str(each.url)) for each in (*response.history, response))
        kind = response.headers["Content-Type"]
        if not kind.startswith(("text/html", "image/svg")):
            return []
        document, reached = Document(response.text), str(response.url)
        ids |= document.ids
        if kind.startswith("image/"):
            return []
        route = route_of(reached)
        new = {route, *document.parts, *((route, each) for each in document.controls)} - self.shown
        if new:
            self.shown |= new
            self.pages.append((role, reached))
        return [urljoin(reached, link) for link in document.links]
