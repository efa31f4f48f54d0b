"""What follows when a club changes the rules of its rating list."""

from django.db import transaction

from accounts.models import Player
from activity import services as activity
from club_records.notices import RulesChanged
from clubs.models import Club
from ratings import services as ratings


def replay_under_new_rules(director: Player, club: Club) -> None:
    activity.record(
        RulesChanged(
            subject=club,
            actor=director,
            starting_rating=club.starting_rating,
            newcomer_boost=club.newcomer_boost,
        )
    )
    ratings.mark_for_rebuild(club.pk)
    transaction.on_commit(ratings.catch_up_if_quick)
