from typing import Any

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from common.tasks import prompt
        from games.signals import result_recorded
        from ratings.tasks import pull_results

        def prompt_a_pull(**kwargs: Any) -> None:
            prompt(pull_results)

        result_recorded.connect(prompt_a_pull, weak=False)
