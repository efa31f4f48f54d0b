from django import template

from accounts.services.branding import Branding, branding

register = template.Library()


@register.simple_tag(takes_context=True)
def get_branding(context: template.Context) -> Branding:
    # A page is rendered without its request when the database may be what failed.
    return branding(ask_database="request" in context)
