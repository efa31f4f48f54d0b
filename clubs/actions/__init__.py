"""What members and directors do to a club's things by one POST.

The pages and the API serve the same tables of actions, so neither can do what the other cannot.
"""
