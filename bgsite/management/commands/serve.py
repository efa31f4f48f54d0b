from typing import Any

from bgsite.runtime import background, web
from bgsite.runtime.command import WebCommand, sole_use_of_the_data_folder
from common.tasks import QUEUES


class Command(WebCommand):
    help = "Run the whole site: pages, live play, bots and clocks."
    needs_redis = False

    def run(self, **options: Any) -> None:
        listeners = web.listen(options["host"], options["port"])
        with sole_use_of_the_data_folder():
            self.prepare()
            with background.workers(QUEUES), background.beat():
                self.serve(listeners)
