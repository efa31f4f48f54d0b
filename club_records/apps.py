from django.apps import AppConfig


class ClubRecordsConfig(AppConfig):
    name = "club_records"

    def ready(self) -> None:
        from club_records.rules import replay_under_new_rules
        from clubs.services.founding import ON_NEW_RATING_RULES

        ON_NEW_RATING_RULES.append(replay_under_new_rules)
