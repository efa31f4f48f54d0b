from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "analysis"

    def ready(self) -> None:
        from analysis.tasks import prompt_a_report
        from games.signals import result_recorded

        result_recorded.connect(prompt_a_report)
