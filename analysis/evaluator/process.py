"""Finding a neural engine and keeping it running in a child process."""

import contextlib
import importlib.util
import json
import logging
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from functools import cache
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

log = logging.getLogger(__name__)

CHILD = str(Path(__file__).with_name("child.py"))
BACK_ENDS = ("sage", "gnubg")
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class EngineError(Exception):
    """No engine is installed, or it gave no answer."""


def find_gnubg() -> str | None:
    # Debian puts games in a folder that is not on a service's PATH.
    return shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games:/usr/local/games")


@cache
def command_for(back_end: str) -> list[str] | None:
    """The command that starts a back end, if it is installed. Looking costs as much as a move."""
    if back_end == "sage":
        return [sys.executable, "-P", CHILD] if importlib.util.find_spec("bgsage") else None
    gnubg = find_gnubg()
    return [gnubg, "--tty", "--quiet", "--no-rc", "--python", CHILD] if gnubg else None


def installed_back_ends() -> list[str]:
    """The back ends that `BGSITE_ENGINE` allows and this machine has, the preferred one first."""
    choice = os.environ.get("BGSITE_ENGINE", "").strip().lower()
    if choice not in ("", "none", *BACK_ENDS):
        raise EngineError(f"BGSITE_ENGINE must be sage, gnubg or none, not {choice!r}.")
    return [name for name in BACK_ENDS if choice in ("", name) and command_for(name)]


class EngineProcess:
    """One child, started on the first question and again after it dies. Threads take turns."""

    def __init__(self, back_ends: Sequence[str], *, niceness: int = 0, time_limit: float = 60):
        self._back_ends = back_ends
        self._niceness = niceness
        self._time_limit = time_limit
        self._lock = threading.Lock()
        self._child: subprocess.Popen[str] | None = None
        self._name = ""
        self._due = inf
        self._discarded = threading.Event()

    @property
    def name(self) -> str:
        with self._lock:
            self._running()
            return self._name

    @property
    def pid(self) -> int | None:
        child = self._child
        return child.pid if child else None

    def ask(self, *question: object) -> Any:
        with self._lock:
            child, started = self._running(), time.monotonic()
            try:
                return self._exchange(child, question)
            except EngineError:
                if time.monotonic() - started >= self._time_limit:
                    raise
            # It died before or during this question, which a new one may well answer.
            return self._exchange(self._running(), question)

    def close(self) -> None:
        with self._lock:
            self._discard()

    def _running(self) -> subprocess.Popen[str]:
        if self._child and self._child.poll() is None:
            return self._child
        self._discard()
        for back_end in self._back_ends:
            try:
                return self._start(back_end)
            except (EngineError, OSError) as error:
                # Open Sage installs on any x86-64 processor, but dies on one without AVX2.
                log.warning("The engine %s did not start: %s", back_end, error)
        raise EngineError(
            "No backgammon engine could be started. Install the Python package bgsage, "
            "or GNU Backgammon (gnubg)."
        )

    def _start(self, back_end: str) -> subprocess.Popen[str]:
        command = command_for(back_end)
        if command is None:
            raise EngineError("It is not installed.")
        with contextlib.ExitStack() as while_starting:
            if back_end == "gnubg":
                # It exits unless it can make ~/.gnubg as it starts, and a service has no home.
                folder = TemporaryDirectory(prefix="bgsite-gnubg-", ignore_cleanup_errors=True)
                command = [*command, "--prefsdir", while_starting.enter_context(folder)]
            child = self._child = self._spawn(command)
            self._discarded = threading.Event()
            threading.Thread(target=self._watch, args=(child, self._discarded), daemon=True).start()
            self._name = self._exchange(child, (back_end, self._niceness))
        return child

    def _spawn(self, command: list[str]) -> subprocess.Popen[str]:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            errors="replace",
            # Ctrl-C is the parent's to handle; the child follows when its input closes.
            # Not a new session: Linux may give each an equal share, however nice it is.
            process_group=0,
            env={**os.environ, **ONE_THREAD},
        )

    def _exchange(self, child: subprocess.Popen[str], question: object) -> Any:
        assert child.stdin and child.stdout
        self._due = time.monotonic() + self._time_limit
        try:
            with contextlib.suppress(OSError):
                child.stdin.write(json.dumps(question) + "\n")
                child.stdin.flush()
            for line in child.stdout:
                if line.startswith('{"answer"') and line.endswith("\n"):  # Not a banner.
                    return json.loads(line)["answer"]
            raise EngineError(f"The engine stopped, or gave no answer in {self._time_limit:g} s.")
        except BaseException:
            # An answer still on its way must never be taken for the next question's.
            self._discard()
            raise
        finally:
            self._due = inf

    def _watch(self, child: subprocess.Popen[str], discarded: threading.Event) -> None:
        """Kill a child that hangs. A timer for each question would cost as much as a glance."""
        while not discarded.wait(min(self._due - time.monotonic(), self._time_limit)):
            if time.monotonic() >= self._due:
                child.kill()
                return

    def _discard(self) -> None:
        child, self._child = self._child, None
        self._discarded.set()
        if child:
            child.kill()
            with contextlib.suppress(OSError), child:
                pass  # Leaving the block closes its pipes and waits for it.
