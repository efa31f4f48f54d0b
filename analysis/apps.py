from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "analysis"

    def ready(self) -> None:
        from analysis.services.queue import drop_report
        from analysis.tasks import enqueue_report
        from games.signals import result_recorded, transcript_replaced

        result_recorded.connect(enqueue_report)
        transcript_replaced.connect(drop_report)
