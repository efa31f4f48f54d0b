"""Prompts for the apps above this one."""

from django.dispatch import Signal

# With `user`: they have a new password, and whatever the old one let in must go.
others_shut_out = Signal()
