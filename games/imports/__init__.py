"""Matches played elsewhere: uploading, storing and claiming them. A Django app of its own."""
