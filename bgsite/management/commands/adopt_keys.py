from typing import Any

from common import keys
from common.commands import SiteCommand


class Command(SiteCommand):
    help = (
        "Accept this process's secret key and dice key as the site's, when the old ones are lost."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        keys.adopt()
        self.stdout.write(
            "The site now uses these keys. A new secret key signs everybody out. With a new dice "
            "key, matches in progress go on, but their dice can no longer be checked."
        )
