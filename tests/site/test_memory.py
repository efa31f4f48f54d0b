"""When a server collects all of its garbage."""

import subprocess
import sys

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
    assert pages_alive_and_collections(size=0.1, in_cycle=True, every=100)[0] <= 14


def test_cycles_do_not_pile_up_quickly():
    assert pages_alive_and_collections(size=2, in_cycle=True, every=100)[0] <= 9


def test_large_jobs_that_leave_nothing_behind_bring_no_collection():
    assert pages_alive_and_collections(size=2, in_cycle=False, every=4) == (1, 0)
