"""Matches: the action log, clocks, challenges, live play and match files."""
