from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from analysis.honesty import RAREST

register = template.Library()


@register.filter
def how_often(chance: float | None) -> str:
    """A chance in words, to no more precision than it has."""
    if chance is None:
        return "–"
    if chance > 0.2:
        return _("often")
    times = {"count": intcomma(int(float(f"{1 / chance:.1g}")))}
    return (_("under 1 in %(count)s") if chance <= RAREST else _("1 in %(count)s")) % times
