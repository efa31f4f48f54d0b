"""Bringing a director's spreadsheets into a club: members, entrants and past results.

Each import first makes a `Plan`, which stores nothing. Carrying it out makes a `Batch`, which can
be undone. Carrying it out again adds nothing.
"""
