from accounts.models import Player
from accounts.registry import PlayerData, Relation
from ratings.models import Rating, RatingChange, Start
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
            Start,
            "player",
            erased=False,
            export=("starting_ratings", "club__name", "value", "experience", "stood_on"),
        ),
        Relation(
            RatingChange,
            "player",
            erased=False,
            merged=False,
            export=("rating_changes", "match", "club__name", "before", "change"),
            per_match=True,
        ),
    ]

    def merge(self, source: Player, target: Player) -> None:
        """A starting rating that the source brought passes to a target who brought none."""
        lists = [rows.values_list("club", flat=True) for rows in (source.ratings, source.starts)]
        for club_id in {*lists[0], *lists[1]}:
            mark_for_rebuild(club_id)
        source.starts.filter(club__in=target.starts.values("club")).delete()
