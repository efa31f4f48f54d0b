"""What the apps above this one are told. Beat catches up on any that is lost after a commit."""

from django.dispatch import Signal

# With `match`, whose `state` and `to_act` are current: after its creation and every action.
match_changed = Signal()

# With `result`: after every revision of a result.
result_recorded = Signal()

# With `match`: inside the transaction in which its stored transcript gives way to another.
transcript_replaced = Signal()
