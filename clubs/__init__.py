"""Clubs, their members and their roles."""
