"""An event in the terms of its pages and its API. Nothing here writes."""

from .cards import Card
from .draw import Draw

__all__ = ["Card", "Draw"]
