from typing import Any

from bgsite.runtime import web
from bgsite.runtime.command import WebCommand


class Command(WebCommand):
    help = "Run one web process of a scaled site: pages, the API and sockets."

    def run(self, **options: Any) -> None:
        listeners = web.listen(options["host"], options["port"])
        self.prepare()
        self.serve(listeners)
