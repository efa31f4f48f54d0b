from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "games.imports"

    def ready(self) -> None:
        from games.imports.services.copies import drop_index
        from games.signals import transcript_replaced

        transcript_replaced.connect(drop_index)
