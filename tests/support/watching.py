import gzip
import json
import re
from html import unescape
from urllib.parse import urlencode, urljoin

from tests.support.site import Socket


class Page:
    """What the browser's script does: it tells the socket which parts it shows."""

    def __init__(self, site, person, path):
        html = unescape(person.pages.get(path).text)
        tags = re.findall(r"<[^<>]* data-live=[^<>]*>", html)
        regions = [dict(re.findall(r'data-(\w+)="(.*?)"', tag)) for tag in tags]
        # Where each part, or else each topic's region, is fetched from.
        self.sources = {r.get("part", r["live"]): urljoin(path, r.get("src")) for r in regions}
        parts = [f"{r['live']} {r['part']} {r['stamp']}" for r in regions if "part" in r]
        query = urlencode({"part": parts}, doseq=True)
        cookie = {"Cookie": f"sessionid={person.pages.cookies['sessionid']}"}
        self.socket = Socket(site, f"/ws/live/?{query}", cookie)
        self.socket.next("hello")

    def next(self, seconds=30):
        frame = self.socket.connection.recv(seconds)
        return json.loads(gzip.decompress(frame) if isinstance(frame, bytes) else frame)

    def hears(self, last):
        """By the names of the parts, up to the one wanted: HTML, or None if it is to be fetched."""
        heard = {}
        while last not in heard:
            if "part" in (message := self.next()):
                heard[message["part"].partition("?")[0]] = message.get("html")
        return heard
