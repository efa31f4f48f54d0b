"""A player's finished matches, as the pages that span apps need them."""
