"""The project: settings, URLs, the `bgsite` command, and the pages that span apps."""
