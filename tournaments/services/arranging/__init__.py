"""How two players get a match played at a time of their own choosing.

All of it belongs to a pairing, and none of it asks which format that is part of.
"""
