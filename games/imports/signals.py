from django.dispatch import Signal

match_replaced = Signal()
"""Sent with `match`, inside the transaction in which an import gets the moves of a longer copy."""
