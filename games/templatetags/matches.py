from django import template

from games import terms

register = template.Library()
register.filter("length_words", terms.describe_length)
register.filter("clock_words", terms.describe_clock)
