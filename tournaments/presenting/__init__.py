"""An event in the terms of its pages and its API. Nothing here writes."""

from .cards import Card
from .draw import Draw
from .one_pairing import card_of

__all__ = ["Card", "Draw", "card_of"]
