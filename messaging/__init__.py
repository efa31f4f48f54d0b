"""Messages between the members of a club, and the chat of an event."""
