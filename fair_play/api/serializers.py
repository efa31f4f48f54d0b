from typing import Any

from rest_framework import serializers as s

from fair_play.reviews import LATEST_CHOICES


def _figure(source: str, help_text: str = "") -> s.FloatField:
    return s.FloatField(source=source, allow_null=True, help_text=help_text)


class ComparisonSerializer(s.Serializer[Any]):
    """Each chance is that of an honest player doing as well."""

    decisions = s.IntegerField(source="comparison.played.decisions")
    pr = _figure("comparison.played.pr")
    usual_pr = _figure("comparison.usual.pr")
    usual_range = s.ListField(source="comparison.pr_range", child=s.FloatField(), allow_null=True)
    usual_is_own = s.BooleanField(
        source="comparison.is_own", help_text="Otherwise it is a very strong person's"
    )
    pr_chance = _figure("comparison.pr_chance")
    hard_decisions = s.IntegerField(source="comparison.played.hard")
    hard_right = s.IntegerField(source="comparison.played.hard_right")
    hard_chance = _figure("comparison.share_chance")


class MatchReviewSerializer(ComparisonSerializer):
    match = s.CharField(allow_null=True)
    hard_plays = s.IntegerField(source="conduct.hard_plays")
    hard_seconds = _figure("conduct.hard_seconds", "The median")
    other_plays = s.IntegerField(source="conduct.easy_plays")
    other_seconds = _figure("conduct.easy_seconds", "The median")
    time_chance = s.FloatField(allow_null=True)
    by_page = s.IntegerField(source="conduct.by_page")
    by_token = s.IntegerField(source="conduct.by_token")


class ReviewSerializer(ComparisonSerializer):
    player = s.CharField()
    marked = s.BooleanField(source="comparison.is_marked")
    by_page = s.IntegerField()
    by_token = s.IntegerField()
    matches = MatchReviewSerializer(many=True)


class LatestSerializer(s.Serializer[Any]):
    latest = s.IntegerField(min_value=1, max_value=max(LATEST_CHOICES), default=LATEST_CHOICES[0])


class NewComplaintSerializer(s.Serializer[Any]):
    text = s.CharField(max_length=2000)
    match = s.CharField(max_length=8, required=False, help_text="An event's match that it is about")


class MatchComplaintSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="pk")
    match = s.CharField()
    reporter = s.CharField(source="complaint.reporter")
    player = s.CharField(source="complaint.subject")
    text = s.CharField(source="complaint.text")
    at = s.DateTimeField(source="complaint.created_at")


class StrikeSerializer(s.Serializer[Any]):
    reason = s.CharField(max_length=500)
    since = s.DateField(required=False)
    confirm = s.BooleanField(default=False)


class StruckSerializer(s.Serializer[Any]):
    matches = s.IntegerField()


class BanSerializer(s.Serializer[Any]):
    player = s.CharField(max_length=80, source="name")
