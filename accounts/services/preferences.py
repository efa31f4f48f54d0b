from typing import Any

from django.forms.models import model_to_dict

from accounts.models import Player, Preferences


def preferences_of(player: Player | None) -> dict[str, Any]:
    """A player's preferences; the defaults for a visitor, or for one who has changed none."""
    stored = Preferences.objects.filter(player=player).first() if player else None
    return model_to_dict(stored or Preferences(), exclude=["player"])


def set_preferences(player: Player, **changes: Any) -> None:
    Preferences.objects.update_or_create(player=player, defaults=changes)
