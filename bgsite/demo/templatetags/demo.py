from typing import Any

from django import template

from analysis.evaluator import engine_installed

register = template.Library()


@register.inclusion_tag("demo/_offer.html", takes_context=True)
def demo_offer(context: template.Context) -> dict[str, Any]:
    """The button that adds the demo, or leads to it if it is there. For administrators only."""
    return {"offered": context["request"].user.is_superuser and engine_installed()}
