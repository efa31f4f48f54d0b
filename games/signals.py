"""Prompts for the apps above this one, sent after the commit. Beat catches any that are lost."""

from django.dispatch import Signal

# With `match`, whose `state` and `to_act` are current: after its creation and every action.
match_changed = Signal()

# With `result`: after every revision of a result.
result_recorded = Signal()
