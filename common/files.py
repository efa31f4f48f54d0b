"""Files that are written whole or not at all, whether the disk fills or the process is killed."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock

UNFINISHED = ".bgsite-unfinished-"
_LOCK = ".lock"


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """An empty private file to fill and close, which then takes the place of `path`."""
    with scratch_folder(path.parent) as folder:
        draft = folder / "draft"
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        # Windows cannot rename a file that is open.
        draft.replace(path)
    _sync_folder(path.parent)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A private folder for work in progress. If this process is killed, the next removes it."""
    remove_abandoned(parent)
    folder = Path(mkdtemp(dir=parent, prefix=UNFINISHED))
    try:
        with FileLock(folder / _LOCK):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def remove_abandoned(parent: Path) -> None:
    """Remove the scratch folders of processes that were killed. A living one holds its lock."""
    for folder in parent.glob(f"{UNFINISHED}*"):
        with suppress(OSError):  # Which includes the time-out of a lock that is held.
            # An owner takes the lock before it writes anything else, but may not have done so yet.
            if any(path.name != _LOCK for path in folder.iterdir()):
                FileLock(folder / _LOCK).acquire(blocking=False).lock.release()
                shutil.rmtree(folder)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows and some file systems have no way to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
