"""What happens in an event by itself or by its players. Each ruling declares its own notice."""

from . import arranging, bulletins, events, ladders, pairings, teams, transcripts

__all__ = ["arranging", "bulletins", "events", "ladders", "pairings", "teams", "transcripts"]
