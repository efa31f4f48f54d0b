"""What `{% load i18n %}` gives: Django's tags, with right-to-left names set apart in sentences."""

from django import template
from django.template.base import Parser, Token
from django.templatetags import i18n
from django.utils.safestring import SafeString

from common.text import isolated

register = template.Library()
register.tags |= i18n.register.tags
register.filters |= i18n.register.filters


class Sentence(template.Node):
    def __init__(self, translated: i18n.BlockTranslateNode) -> None:
        self.translated = translated

    def render(self, context: template.Context) -> str:
        text = self.translated.render(context)
        if name := self.translated.asvar:
            context[name] = SafeString(isolated(context[name]))
        return isolated(text)


@register.tag
def blocktranslate(parser: Parser, token: Token) -> Sentence:
    return Sentence(i18n.do_block_translate(parser, token))
