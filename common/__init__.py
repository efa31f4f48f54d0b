"""What every app needs and that knows no backgammon: errors, live updates, tasks, limits."""
