"""A player across the apps: their profile, history and statistics, and their own data."""
