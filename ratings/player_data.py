from accounts.models import Player
from accounts.registry import PlayerData, Relation
from ratings import formula
from ratings.models import Rating, RatingChange
from ratings.services import mark_for_rebuild


class RatingData(PlayerData):
    relations = [
        Relation(
            Rating,
            "player",
            erased=False,
            merged=False,
            export=("ratings", "club__name", "value", "experience"),
        ),
        Relation(
            RatingChange,
            "player",
            erased=False,
            merged=False,
            export=("rating_changes", "match", "club__name", "before", "change"),
        ),
    ]

    def merge(self, source: Player, target: Player) -> None:
        """A starting rating that the source brought passes to a target who brought none."""
        for theirs in source.ratings.all():
            mark_for_rebuild(theirs.club_id)
            if theirs.club and theirs.start != formula.START:
                own, __ = target.ratings.get_or_create(club=theirs.club)
                own.start = theirs.start if own.start == formula.START else own.start
                own.save(update_fields=["start"])
