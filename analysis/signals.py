"""Prompts for the apps above this one, sent after the commit."""

from django.dispatch import Signal

# With `match`: once both players' PR is known.
report_finished = Signal()
