"""When a server collects all of its garbage."""

import asyncio
import subprocess
import sys
import weakref
from unittest.mock import Mock

import pytest

from accounts.sockets import Socket
from bgsite.runtime import garbage
from tests.support.loops import run_async
from tests.support.site import ROOT

# A page is so large that it outlives the young collections. Between two looks, one is made.
PAGES = """
import gc, sys, weakref
from bgsite.runtime.garbage import Collector

class Page:
    def __init__(self, rows, in_cycle):
        self.rows = [[self if in_cycle else None] for __ in range(rows)]

collector, alive, most = Collector(), weakref.WeakSet(), 0
rows, before = int(collector.least * {size}), gc.get_stats()[2]["collections"]
for number in range(40):
    page = Page(rows, {in_cycle}) if number % {every} else None
    alive.update(filter(None, [page]))
    most = max(most, len(alive))
    page = None if {in_cycle} else page
    collector.look()
print(most, gc.get_stats()[2]["collections"] - before)
"""


def pages_alive_and_collections(**pages):
    output = subprocess.check_output([sys.executable, "-c", PAGES.format(**pages)], cwd=ROOT)
    return tuple(map(int, output.split()))


def test_cycles_do_not_pile_up_slowly():
    assert pages_alive_and_collections(size=0.1, in_cycle=True, every=100)[0] <= 26


def test_cycles_do_not_pile_up_quickly():
    assert pages_alive_and_collections(size=2, in_cycle=True, every=100)[0] <= 9


def test_large_jobs_that_leave_nothing_behind_bring_no_collection():
    assert pages_alive_and_collections(size=2, in_cycle=False, every=4) == (1, 0)


def test_a_collection_that_is_due_waits_for_a_large_job_to_end(monkeypatch):
    blocks = [100, *[130] * 11, 400, 400, 130]
    looks, collected_at = iter(blocks), []
    monkeypatch.setattr(garbage, "gc", Mock(get_threshold=lambda: (0, 0, 0)))
    monkeypatch.setattr(garbage, "sys", Mock(getallocatedblocks=lambda: next(looks, 130)))
    collector = garbage.Collector()
    for __ in blocks[1:]:
        collector.look()
        collected_at.append(garbage.gc.collect.call_count)
    assert collected_at == [*[0] * 13, 1]


@pytest.mark.parametrize(("used", "collections"), [(300_000, 0), (0, 1)])
def test_what_is_known_to_be_in_use_brings_no_collection(used, collections, monkeypatch):
    monkeypatch.setattr(garbage, "gc", Mock(get_threshold=lambda: (1, 1, 1)))
    monkeypatch.setattr(garbage, "sys", blocks := Mock(getallocatedblocks=lambda: 1_000_000))
    collector = garbage.Collector(in_use := Mock(return_value=0))
    blocks.getallocatedblocks, in_use.return_value = lambda: 1_330_000, used
    for __ in range(30):
        collector.look()
    assert garbage.gc.collect.call_count == collections


def test_a_socket_does_not_keep_what_it_has_sent():
    class State(dict):
        pass

    async def relay():
        socket, state, sent = Socket(), State(type="state"), asyncio.Queue()
        socket.backlog, socket.base_send = asyncio.Queue(), sent.put
        kept = weakref.ref(state)
        socket.backlog.put_nowait(state)
        del state
        relaying = asyncio.create_task(socket._relay())
        assert (await sent.get())["text"] == '{"type":"state"}'
        assert not relaying.done()
        assert kept() is None

    run_async(relay())
