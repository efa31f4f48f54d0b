"""The desk's list of money. Only directors read it, so it is kept apart from events and entries."""

from decimal import Decimal
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from .entries import Entry
from .events import Tournament

MOST_PRIZES = 64


def usual_percentages() -> list[str]:
    return ["50", "30", "20"]


def _amount(label: Any, digits: int = 9, *more: Any) -> "models.DecimalField[Decimal, Decimal]":
    checks = [MinValueValidator(Decimal()), *more]
    return models.DecimalField(
        label, max_digits=digits, decimal_places=2, default=Decimal(), validators=checks
    )


class Purse(models.Model):
    """An event's fees, and how they become prizes. Percentages are decimals written as text."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="purse"
    )
    entry_fee = _amount(_("Entry fee"))
    re_entry_fee = _amount(_("Re-entry fee"))
    added = _amount(_("Added to the prizes"))
    kept_percent = _amount(_("Percent of the fees kept"), 5, MaxValueValidator(Decimal(100)))
    percentages = models.JSONField(default=usual_percentages)
    side_pool_fee = _amount(_("Side pool stake"))
    side_pool_percentages = models.JSONField(default=usual_percentages)

    def __str__(self) -> str:
        return f"Purse of {self.tournament}"


class Payment(models.Model):
    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="payment")
    # The entry's own fee, and then one for each re-entry.
    fees = models.PositiveSmallIntegerField(default=0)
    side_pool = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Payment of {self.entry}"
