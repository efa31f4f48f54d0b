"""Scripts for those who work on the site. They are not installed with it."""
