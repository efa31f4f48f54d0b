"""What happens in an event by itself or by its players. Each ruling declares its own notice."""

from . import arranging, bulletins, events, ladders, pairings, teams

__all__ = ["arranging", "bulletins", "events", "ladders", "pairings", "teams"]
