"""Opponents that act through the same service as a person."""
