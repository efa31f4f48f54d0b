"""What a club records outside its events: imports, friendlies, guests, and its lists."""
