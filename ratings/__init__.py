"""FIBS ratings for the site and for each club: a ledger that can be rebuilt from results."""
