"""One module for each ruling."""
