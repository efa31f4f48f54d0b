from typing import Any

from bgsite.runtime import background
from bgsite.runtime.command import RoleCommand


class Command(RoleCommand):
    help = "Run the Celery beat of a scaled site, which prompts clocks, bots and results."

    def run(self, **options: Any) -> None:
        self.prepare()
        with background.beat():
            self.say("Beat is running.")
            background.wait()
