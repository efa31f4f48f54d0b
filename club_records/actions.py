"""What can be done to a guest, and to a claim to be one."""

from django.urls import reverse

from club_records import guests
from clubs.actions.fields import CONFIRM, Text
from clubs.actions.table import Subject

GUEST = Subject(
    "guest",
    "guests/<number:pk>/",
    guests.find_guest,
    page=lambda member: reverse("club_records:guest", args=[member.player_id]),
)
GUEST.offer("claim", guests.claim)
GUEST.offer("rename", guests.rename_guest, name=Text())

CLAIM = Subject(
    "claim",
    "claims/<number:pk>/",
    guests.find_claim,
    page=lambda claim: claim.club.get_absolute_url(),
)
CLAIM.offer("grant", guests.grant_claim, confirm=CONFIRM)
CLAIM.offer("refuse", guests.refuse_claim)
