"""What happened, as facts, and their delivery to inboxes, by mail, by push and to webhooks."""
