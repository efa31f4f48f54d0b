"""The few private parts of libraries that the site leans on. These fail if an upgrade moves one."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection, connections, transaction
from kombu import Connection

from bgsite.runtime import transport
from common.rows import Table, prepared_cursor
from common.sqlite import base as sqlite
from games import services as games
from games.engine import Rules
from games.models import Match


@pytest.mark.embedded_only
@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_transaction_holds_the_writer_lock_until_it_ends(transactional_db, ending):
    def write():
        with suppress(ZeroDivisionError), transaction.atomic():
            assert sqlite._writer.locked()
            if ending == "rollback":
                raise ZeroDivisionError
            if ending == "close":
                connection.close()
        assert not sqlite._writer.locked()
        connections.close_all()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(write).result()


@pytest.mark.embedded_only
def test_a_write_outside_a_transaction_queues_too_and_a_read_does_not(transactional_db):
    def note(execute, *statement):
        held.append(sqlite._writer.locked())
        return execute(*statement)

    held = []
    with connection.execute_wrapper(note):
        Match.objects.update(rated=False)
        Match.objects.count()
    assert held == [True, False]
    assert not sqlite._writer.locked()


def test_a_task_wakes_the_embedded_worker():
    with Connection(transport=transport.Transport) as broker, ThreadPoolExecutor(1) as thread:
        queue = broker.SimpleQueue("internals")
        with transport._arrival:
            thread.submit(queue.put, "work")
            assert transport._arrival.wait(30)
        assert queue.get(block=False).payload == "work"


def test_hand_written_sql_reads_a_match_as_the_orm_does(ann, bob):
    made = games.accept_open_challenge(bob, games.open_challenge(ann, Rules(1), rated=True).id)
    table = Table(Match, defer=["created_at"])
    with prepared_cursor() as cursor:
        cursor.execute(f"SELECT {table.columns('m')} FROM {table.name} m")
        read = table.read(iter(cursor.fetchone()), cursor)
    stored = Match.objects.get(pk=made.pk)
    assert read.get_deferred_fields() == {"created_at"}
    assert vars(read).keys() == vars(stored).keys() - {"created_at"}
    assert (read._state.adding, read._state.db) == (stored._state.adding, stored._state.db)
    for field in table.fields.values():
        assert getattr(read, field.attname) == getattr(stored, field.attname), field.name
