"""Events: entries, pairings, rulings, leagues and the director's screens."""
