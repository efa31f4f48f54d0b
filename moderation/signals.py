"""Prompts for the apps above this one."""

from django.dispatch import Signal

# With `player`: a moderator has suspended their account.
suspended = Signal()
