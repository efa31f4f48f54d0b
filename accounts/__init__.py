"""Players, their logins, preferences and tokens, and the registry of their data."""
