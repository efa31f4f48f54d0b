"""A club's single results: recording a friendly, and mending any result on the list."""
