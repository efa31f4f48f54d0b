"""Players, their accounts, preferences, tokens, notifications and moderation."""
