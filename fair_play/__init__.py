"""What directors and moderators can see and do about help from an engine."""
