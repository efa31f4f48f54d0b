from typing import Any

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from common.tasks import enqueue
        from games.services.results import READERS
        from games.signals import result_recorded
        from ratings import services
        from ratings.tasks import pull_results

        def enqueue_pull(**kwargs: Any) -> None:
            enqueue(pull_results)

        READERS[services.READER] = services.wants
        result_recorded.connect(enqueue_pull, weak=False)
