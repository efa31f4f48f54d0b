from concurrent.futures import ThreadPoolExecutor
from resource import RUSAGE_SELF, getrusage

from common.call_stack import with_room


def page_faults_of_deep_calls():
    def descend(depth):
        return depth and descend(depth - 1)

    before = getrusage(RUSAGE_SELF).ru_minflt
    for __ in range(1000):
        descend(400)
    return getrusage(RUSAGE_SELF).ru_minflt - before


def test_deep_calls_map_no_new_memory():
    # On a thread, whose stack has no room yet.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(with_room, page_faults_of_deep_calls).result() < 500
