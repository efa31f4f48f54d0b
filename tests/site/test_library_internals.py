"""The few private parts of libraries that the site leans on. These fail if an upgrade moves one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from unittest.mock import Mock

import pytest
import uvicorn
from django.db import DatabaseError, connection, connections, transaction
from kombu import Connection
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from bgsite.runtime import transport
from bgsite.runtime.keepalive import QuietProtocol
from common.rows import Driver, Table
from common.sqlite import base as sqlite
from games import services as games
from games.engine import Rules
from games.models import Match
from tests.support.loops import run_async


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


@pytest.mark.both_setups
@pytest.mark.parametrize("only", [(), ("id", "deadline", "stored_state")])
def test_hand_written_sql_reads_a_match_as_the_orm_does(ann, bob, only):
    made = games.accept_open_challenge(bob, games.open_challenge(ann, Rules(1), rated=True).id)
    table, driver = Table(Match, only), Driver()
    row = driver.fetch_one(f"SELECT {table.columns('m')} FROM {table.name} m", [])
    read = table.read(iter(row), driver)
    stored = (Match.objects.only(*only) if only else Match.objects).get(pk=made.pk)
    assert vars(read).keys() == vars(stored).keys()
    assert (read._state.adding, read._state.db) == (stored._state.adding, stored._state.db)
    for field in Match._meta.concrete_fields:
        assert repr(getattr(read, field.attname)) == repr(getattr(stored, field.attname))


@pytest.mark.parametrize("moment", ["2026-03-01T00:30:00+02:00", "2026-03-01T12:00:00.000120Z"])
def test_hand_written_sql_stores_a_time_as_the_orm_does(moment):
    moment = datetime.fromisoformat(moment)
    assert Driver().stored_time(moment) == connection.ops.adapt_datetimefield_value(moment)


def test_hand_written_sql_fails_with_djangos_errors(db):
    with pytest.raises(DatabaseError), transaction.atomic():
        Driver().write("UPDATE nothing SET at = %s", [1])


def test_a_socket_is_pinged_only_once_it_falls_silent():
    async def listen(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        while (await receive())["type"] == "websocket.receive":
            pass

    async def converse():
        config = uvicorn.Config(listen, ws_ping_interval=60, log_config=None)
        server, transport = QuietProtocol(config, ServerState(), {}), Mock()
        transport.get_extra_info.return_value, transport.is_closing.return_value = None, False
        transport.write.side_effect = (
            client := ClientProtocol(parse_uri("ws://site/"))
        ).receive_data
        server.connection_made(transport)
        client.send_request(client.connect())
        server.data_received(*client.data_to_send())
        while not server.ping_timer:
            await asyncio.sleep(0)
        first = server.ping_timer
        client.send_text(b"{}")
        server.data_received(*client.data_to_send())
        assert first.cancelled()
        assert server.ping_timer.when() > first.when()
        assert not server.ping_timer.cancelled()
        server.connection_lost(None)

    run_async(asyncio.wait_for(converse(), 30))
