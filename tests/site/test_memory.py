"""The garbage collector, as the `bgsite` command sets it."""

import subprocess
import sys

from tests.support.site import ROOT

# Each page is so large that it outlives the young collections, and leaves a cycle behind.
PAGES = """
import gc, weakref
from bgsite.cli import GC_THRESHOLDS

class Page:
    def __init__(self):
        self.rows = [[self] for __ in range(60_000)]

gc.set_threshold(*GC_THRESHOLDS)
uncollected, most = weakref.WeakSet(), 0
for __ in range(40):
    uncollected.add(Page())
    most = max(most, len(uncollected))
print(most)
"""


def test_cycles_left_by_large_pages_do_not_pile_up():
    most = subprocess.check_output([sys.executable, "-c", PAGES], cwd=ROOT)
    assert int(most) <= 6
