"""Prepared queries answer as the querysets that they were made from."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, connections
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from common.prepared import prepared

pytestmark = pytest.mark.both_setups


def players(names, other, since, automated):
    found = Player.objects.filter(Q(name__in=names) | Q(pk=other), automated=automated)
    return found.filter(created_at__gt=since - timedelta(hours=1)).order_by("name")


@pytest.mark.parametrize(
    "shaped",
    [
        lambda found: found.select_related("user").prefetch_related("memberships"),
        lambda found: found.values("name", "created_at"),
        lambda found: found.values_list("name", "automated", named=True),
        lambda found: found.values_list("name", flat=True)[:1],
    ],
    ids=["models", "dictionaries", "tuples", "one value"],
)
def test_each_call_has_the_rows_for_its_own_arguments(ann, bob, cyd, shaped):
    ask, now = prepared(lambda *arguments: shaped(players(*arguments))), timezone.now()
    sizes = []
    for names, other, since, automated in [
        (["ann", "bob"], cyd, now, False),
        (["cyd", "'; --"], bob, now, False),
        (["bob"], None, now, False),
        ([], ann, now, False),
        ([], None, now, False),
        (["ann", "bob"], cyd, now + timedelta(hours=2), False),
        (["ann", "bob"], cyd, now, True),
    ]:
        rows = ask(names, other, since, automated)
        assert rows == list(shaped(players(names, other and other.pk, since, automated)))
        sizes.append(bool(rows))
    assert sizes == [True] * 4 + [False] * 3


def test_the_queryset_is_not_built_again_and_no_rows_are_kept(person):
    built = []

    @prepared
    def named(name):
        built.append(name)
        return Player.objects.filter(name=name)

    assert named("ann") == []
    built.clear()
    ann = person("ann")
    assert named("ann") == [ann] and not built


def test_a_value_that_it_was_not_made_for_is_left_to_django(ann):
    assert prepared(lambda pk: Player.objects.filter(pk=pk))(10**30) == []
    assert prepared(lambda pks: Player.objects.filter(pk__in=pks))([None, ann]) == [ann]


def test_a_query_that_reads_the_clock_itself_is_refused(db):
    with pytest.raises(ValueError, match="changing value"):
        prepared(lambda: Player.objects.filter(created_at__lt=timezone.now()))()


def test_each_thread_asks_through_its_own_connection(transactional_db, ann):
    named = prepared(lambda name: Player.objects.filter(name=name))

    def elsewhere():
        try:
            return named("ann")
        finally:
            connections.close_all()

    assert named("ann") == [ann]
    with connection.execute_wrapper(lambda *query: 1 / 0), ThreadPoolExecutor(1) as thread:
        assert thread.submit(elsewhere).result() == [ann]


def test_a_login_ends_when_its_session_expires(ann, client_of):
    client = client_of(ann)
    assert client.get("/settings/").status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert client.get("/settings/").status_code == 302
