"""What the long-running commands share: checks before the start, and a prompt, clean stop."""

import atexit
import logging
import os
import signal
import sys
from typing import Any, NoReturn

from django.db import connections

from common import keys
from common.commands import SiteCommand
from common.database import bring_up_to_date
from common.live import hub


class RoleCommand(SiteCommand):
    """A command that runs until it is interrupted or terminated."""

    needs_database = False

    def prepare(self) -> None:
        hub().check()
        bring_up_to_date(always=True)
        keys.check()
        connections.close_all()

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> NoReturn:
        # Uvicorn raises the signal again when it has stopped; both then unwind as Ctrl-C does.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            self.run(**options)
        except KeyboardInterrupt:
            self.say("Stopped.")
        # Python would wait here for a worker's thread, and so for an analysis of several minutes.
        atexit._run_exitfuncs()
        logging.shutdown()
        sys.stdout.flush()
        os._exit(0)

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
