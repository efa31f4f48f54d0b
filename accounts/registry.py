"""The one place where a player is merged, exported and erased.

Each app declares its part in a module called `player_data`, and a test walks `Player`'s relations
to see that none is forgotten.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django.db import transaction
from django.db.models import Model, QuerySet

from accounts.models import Player


@dataclass(frozen=True)
class Relation:
    """A column that points at a player, and what becomes of its rows."""

    model: type[Model]
    field: str
    erased: bool
    """Whether they go with the account. Otherwise they stay, pointing at a nameless player."""
    merged: bool = True
    """Whether they pass to whoever the player is merged into. Otherwise they are dropped."""
    export: tuple[str, ...] = ()
    """Their heading in the player's own copy, and then the columns."""
    per_match: bool = False
    """Whether every match adds to them, and they name it in `match`. These can be thousands."""

    def rows(self, player: Player) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.field: player})

    def hand_over(self, rows: QuerySet[Any], target: Player) -> None:
        if self.merged:
            rows.update(**{self.field: target})
        else:
            rows.delete()


class PlayerData:
    """An app's part. Each hook runs before the relations are dealt with."""

    relations: ClassVar[list[Relation]] = []

    def __init_subclass__(cls) -> None:
        PARTS.append(cls())

    def export(self, player: Player) -> dict[str, Any]:
        """What the relations' own columns do not give."""
        return {}

    def export_files(self, player: Player) -> Iterable[tuple[str, str | bytes]]:
        return ()

    def check_rename(self, player: Player) -> None:
        """Refuse, if the name that a guest has just been given clashes with another's."""

    def check_merge(self, source: Player, target: Player) -> None:
        """Refuse, if these cannot be one player. Called inside the merge's transaction."""

    def merge(self, source: Player, target: Player) -> None:
        pass

    def check_erase(self, player: Player) -> None:
        """Refuse, if the account cannot go yet."""

    def leave(self, player: Player) -> None:
        """End whatever the player is in the middle of. No transaction is held."""

    def erase(self, player: Player, name: str) -> None:
        """`player` has become nameless, and was called `name`."""


PARTS: list[PlayerData] = []


def relations() -> list[Relation]:
    return [relation for part in PARTS for relation in part.relations]


def export_data(player: Player) -> dict[str, Any]:
    data = {key: value for part in PARTS for key, value in part.export(player).items()}
    for relation in relations():
        if relation.export:
            heading, *columns = relation.export
            data[heading] = list(relation.rows(player).values(*columns))
    return data


def export_files(player: Player) -> Iterator[tuple[str, str | bytes]]:
    for part in PARTS:
        yield from part.export_files(player)


@transaction.atomic
def rename_player(player: Player, name: str) -> None:
    player.name = name
    player.save()
    for part in PARTS:
        part.check_rename(player)


@transaction.atomic
def check_merge(source: Player, target: Player) -> None:
    for part in PARTS:
        part.check_merge(source, target)


@transaction.atomic
def merge_players(source: Player, target: Player) -> None:
    """Make all that was a guest's or a visitor's the target's, and delete the source."""
    check_merge(source, target)
    for part in PARTS:
        part.merge(source, target)
    for relation in relations():
        relation.hand_over(relation.rows(source), target)
    source.delete()


def merge_matches(source: Player, target: Player, match_ids: Sequence[str]) -> None:
    """Hand over some finished matches ahead of `merge_players`, which then has less to do."""
    for relation in relations():
        if relation.per_match:
            relation.hand_over(relation.rows(source).filter(match__in=match_ids), target)


def delete_account(player: Player) -> None:
    """Remove a person. Their seats stay, without their name, so others' histories stay whole."""
    for part in PARTS:
        part.check_erase(player)
    # From the lowest app up: a match is resigned before its tournament is left.
    for part in reversed(PARTS):
        part.leave(player)
    erase_player(player, f"Former player {player.pk}")


@transaction.atomic
def erase_player(player: Player, new_name: str) -> None:
    name, player.name = player.name, new_name
    player.kind, player.key, player.appearance = Player.Kind.DELETED, None, None
    player.save()
    for part in PARTS:
        part.erase(player, name)
    for relation in relations():
        if relation.erased:
            relation.rows(player).delete()
