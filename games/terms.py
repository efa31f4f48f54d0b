"""The terms of a match: the usual clocks, and how to say them."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from common.errors import Invalid
from games.engine import STANDARD, VARIANTS, RuleError, Rules, TimeControl

DAY = 24 * 3600
LONGEST_DELAY = 7 * DAY
LONGEST_RESERVE = 30 * DAY

CLOCK_CHOICES = [
    ("standard", gettext_lazy("Standard: 12 s, 2 min a point")),
    ("speed", gettext_lazy("Speed: 10 s, 2 min in all")),
    ("casual", gettext_lazy("Casual: 20 s, 3 min a point")),
    ("none", gettext_lazy("No clock")),
]
VARIANT_CHOICES = [(key, gettext_lazy(variant.label)) for key, variant in VARIANTS.items()]


def named_clock(name: str, length: int) -> TimeControl | None:
    """One of `CLOCK_CHOICES`, for a match of this length. Unlimited play is timed as 7 points."""
    points = length or 7
    return {
        "standard": TimeControl(reserve=120 * points, delay=12),
        "speed": TimeControl(reserve=120, delay=10),
        "casual": TimeControl(reserve=180 * points, delay=20),
        "none": None,
    }[name]


def is_correspondence(rules: Rules) -> bool:
    return rules.clock is not None and rules.clock.delay >= DAY


def has_live_clock(rules: Rules) -> bool:
    return rules.clock is not None and not is_correspondence(rules)


def describe_length(length: int) -> str:
    if not length:
        return _("Unlimited")
    return ngettext("%(count)s point", "%(count)s points", length) % {"count": length}


def describe_variant(variant: str) -> str:
    """Empty for the standard game, which goes without saying."""
    return "" if variant == STANDARD.key else _(VARIANTS[variant].label)


def describe_match(length: int, variant: str) -> str:
    return " · ".join(filter(None, (describe_variant(variant), describe_length(length))))


def describe_clock(rules: Rules) -> str:
    clock = rules.clock
    if clock is None:
        return _("No clock")
    if is_correspondence(rules):
        days = round(clock.delay / DAY)
        return ngettext("%(count)s day a turn", "%(count)s days a turn", days) % {"count": days}
    for name, label in (
        ("speed", _("Speed")),
        ("standard", _("Standard")),
        ("casual", pgettext("clock", "Casual")),
    ):
        if clock == named_clock(name, rules.length):
            return label
    sizes = {"minutes": f"{round(clock.reserve / 60, 1):g}", "delay": f"{clock.delay:g}"}
    return _("%(minutes)s min + %(delay)s s") % sizes


def refusal_for(error: RuleError) -> Invalid:
    """The engine's refusal, in the reader's language."""
    return Invalid(_(error.template) % error.params, code=error.code)
