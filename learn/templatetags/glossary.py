"""`{% term "crawford" %}` or `{% term "cube" _("the cube") %}` links a word to the glossary."""

from django import template

from learn import glossary

register = template.Library()
register.simple_tag(glossary.term_link, name="term")
register.simple_tag(glossary.term_url)
register.filter(glossary.with_terms)
