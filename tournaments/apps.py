from django.apps import AppConfig

from common.modules import import_all


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from club_records.imports.undoing import TAKE_OUT
        from club_records.results.mending import EVENT_RULINGS
        from games.services.results import READERS
        from games.signals import match_changed, result_recorded
        from tournaments import for_the_club, receivers, rulings
        from tournaments.services import blitzes, legs, progress

        import_all(rulings)
        READERS[legs.READER] = legs.wants
        progress.SELF_STARTERS.append(blitzes.start_if_full)
        EVENT_RULINGS.append(for_the_club.rule_on_match)
        TAKE_OUT.append(for_the_club.take_out)
        result_recorded.connect(receivers.pull)
        match_changed.connect(receivers.show_progress)
