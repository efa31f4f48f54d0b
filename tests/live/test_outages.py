"""Real outages, each longer than the time that the player has left."""

import signal
import sqlite3
import time
from contextlib import contextmanager

from tests.live.test_play import a_play, started
from tests.support.faults import database_of, write_lock

CLOCK = {"reserve": 1, "delay": 2}
LONGER = 4


@contextmanager
def stopped(site):
    site.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        site.process.send_signal(signal.SIGCONT)


@contextmanager
def refusing_moves(site):
    """As a full disk may: the log cannot grow, though the heartbeat's row can be rewritten."""
    with database_of(site) as database:
        if isinstance(database, sqlite3.Connection):
            overflow = "BEGIN SELECT abs(-9223372036854775808); END"
            create, drop = overflow, "DROP TRIGGER no_room"
        else:
            database.execute(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql "
                "AS 'BEGIN RAISE disk_full; END'"
            )
            create, drop = "EXECUTE FUNCTION no_room()", "DROP FUNCTION no_room CASCADE"
        database.execute(f"CREATE TRIGGER no_room BEFORE INSERT ON games_logentry {create}")
        yield
        database.execute(drop)


def test_nobody_loses_on_time_to_a_held_lock_a_stopped_process_or_a_refused_move(own_site):
    players = own_site.person(), own_site.person()
    for outage in (write_lock, stopped, refusing_moves):
        state, mover, __ = started(*players, clock=CLOCK)
        move = {"action": "play", "decision": state["decision"], "play": a_play(state)}
        path = f"matches/{state['id']}/actions/"
        with outage(own_site):
            if outage is refusing_moves:
                assert mover.api.post(path, json=move).status_code == 503
            time.sleep(LONGER)
        time.sleep(0.6)  # The heartbeat and the sweep go first.
        assert mover.api.post(path, json=move).json().get("status") == "playing", outage.__name__
        mover.act(state, "resign")
