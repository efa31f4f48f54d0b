from accounts.models import Player
from accounts.registry import PlayerData, Relation
from ratings import formula
from ratings.models import Rating, RatingChange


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
        """A starting rating that the source brought passes to a target who brought none.

        The caller rebuilds the lists that the source was on.
        """
        for theirs in source.ratings.exclude(club=None).exclude(start=formula.START):
            own, __ = target.ratings.get_or_create(club=theirs.club)
            if own.start == formula.START:
                own.start = theirs.start
                own.save(update_fields=["start"])
