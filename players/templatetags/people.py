from collections.abc import Iterable

from django import template

from accounts.models import Player
from clubs.models import Membership
from players import people

register = template.Library()
register.simple_tag(people.real_name_of)


@register.simple_tag
def with_real_names(
    members: Iterable[Membership], viewer: Player | None
) -> list[tuple[Membership, str]]:
    names = people.real_names([member.player for member in members], viewer)
    return [(member, names.get(member.player_id, "")) for member in members]
