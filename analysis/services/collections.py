"""Collections of saved positions. Only the owner changes one."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from analysis.evaluator import check_position
from analysis.models import Collection, SavedPosition
from analysis.review import stakes_of
from clubs.models import Club
from clubs.services import directs, require_membership
from common.errors import Forbidden, Invalid, NotFound
from common.text import visible_text
from games.engine import RuleError, legal_plays
from games.formats import Diagram

MOST_COLLECTIONS = 100
MOST_POSITIONS = 1000
LONGEST_NOTE = 2000


def find_collection(player: Player, collection_id: int) -> Collection:
    found = Collection.objects.visible_to(player).select_related("owner", "club")
    if collection := found.filter(pk=collection_id).first():
        return collection
    raise NotFound(_("There is no such collection."))


def find_saved_position(player: Player, position_id: int) -> SavedPosition:
    visible = SavedPosition.objects.filter(collection__in=Collection.objects.visible_to(player))
    if saved := visible.filter(pk=position_id).first():
        return saved
    raise NotFound(_("There is no such position."))


def create_collection(player: Player, name: str, club: Club | None = None) -> Collection:
    if player.collections.count() >= MOST_COLLECTIONS:
        raise Invalid(_("A player can have %(most)s collections.") % {"most": MOST_COLLECTIONS})
    return edit_collection(player, Collection(owner=player), name, club)


def edit_collection(
    player: Player, collection: Collection, name: str, club: Club | None
) -> Collection:
    require_own(player, collection)
    if club:
        require_membership(club, player)
    if not visible_text(name).strip():
        raise Invalid(_("Give the collection a name."))
    collection.name, collection.club = name, club
    collection.save()
    return collection


def delete_collection(player: Player, collection: Collection) -> None:
    """A director of the club that it is shared with can only take it off the club's list."""
    if collection.owner != player and collection.club and directs(collection.club, player):
        Collection.objects.filter(pk=collection.pk).update(club=None)
    else:
        require_own(player, collection)
        collection.delete()


@transaction.atomic
def save_position(
    player: Player, into: Collection | str, diagram: Diagram, note: str = ""
) -> SavedPosition:
    """Into a collection, or a new one of that name. Saving it again only changes its note."""
    collection = create_collection(player, into) if isinstance(into, str) else into
    require_own(player, collection)
    saved, new = collection.positions.get_or_create(
        position=diagram.xgid, defaults={"asked": _has_decision(diagram)}
    )
    if new and collection.positions.count() > MOST_POSITIONS:
        raise Invalid(_("A collection holds %(most)s positions.") % {"most": MOST_POSITIONS})
    return set_note(player, saved, note or saved.note)


def set_note(player: Player, saved: SavedPosition, note: str) -> SavedPosition:
    require_own(player, saved.collection)
    saved.note = note
    saved.save(update_fields=["note"])
    return saved


def remove_position(player: Player, saved: SavedPosition) -> None:
    require_own(player, saved.collection)
    saved.delete()


def require_own(player: Player, collection: Collection) -> None:
    if collection.owner != player:
        raise Forbidden(_("Only %(name)s can change this collection.") % {"name": collection.owner})


def _has_decision(diagram: Diagram) -> bool:
    try:
        check_position(diagram.position)
        stakes = stakes_of(diagram)
    except RuleError:
        return False
    return (
        len(legal_plays(diagram.position, diagram.dice)) > 1 if diagram.dice else stakes.may_double
    )
