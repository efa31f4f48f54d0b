"""What happened, as facts, and their delivery to inboxes and by mail."""
