from django import template

from games import terms
from games.engine import Rules
from games.models import Match

register = template.Library()
register.filter("length_words", terms.describe_length)
register.filter("clock_words", terms.describe_clock)
register.filter("variant_words", terms.describe_variant)


@register.filter
def match_words(match: Match | Rules) -> str:
    """Its length, and its variant unless that is the standard game."""
    return terms.describe_match(match.length, match.variant)
