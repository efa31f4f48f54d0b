from django.apps import AppConfig
from django.urls import register_converter


class CommonConfig(AppConfig):
    name = "common"

    def ready(self) -> None:
        from common.bounds import NumberInPath

        register_converter(NumberInPath, "number")
