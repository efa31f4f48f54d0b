"""Comparing what the API said on the first release with what it says today."""

import csv
import json
import lzma

from pytest import approx

from tests.upgrade.make_fixture import FIXTURE

OLD = json.loads(lzma.decompress((FIXTURE / "answers.json.xz").read_bytes()))
# These follow the time of asking, or hold the site's port.
PASSING = {"server_time", "expected_finish", "next"}
# The time for which the site was stopped is given back, as one more line in the match's log.
CREDITED = {"clock", "sequence"}


def ask_again(ask):
    """A line for each thing that is not as it was. `ask` takes a name and a path."""
    for label, name, path, old in OLD["answers"]:
        new = ask(name, path)
        if path.endswith(".csv"):
            old, new = (
                list(csv.DictReader(text.lstrip("\ufeff").splitlines())) for text in (old, new)
            )
        yield from differences(label, old, new)


def differences(where, old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        passing = PASSING | CREDITED if old.get("status") in ("waiting", "playing") else PASSING
        for key in old.keys() - passing:
            yield from differences(f"{where} {key}", old[key], new.get(key, "(missing)"))
    elif isinstance(old, list) and isinstance(new, list):
        old, new = _by_identity(old), _by_identity(new)
        for key in old.keys() | new.keys():
            yield from differences(f"{where}[{key}]", old.get(key), new.get(key))
        if [key for key in old if key in new] != [key for key in new if key in old]:
            yield f"{where}: in another order"
    elif old != new and not (isinstance(old, float) and new == approx(old)):
        yield f"{where}: {old} -> {new}"


def _by_identity(rows):
    """So that a row which moved is not compared with its neighbour."""
    for field in ("name", "player", "Name", "id", "created_at", "at"):
        keys = [row.get(field) if isinstance(row, dict) else None for row in rows]
        if None not in keys and len(set(keys)) == len(keys):
            return dict(zip(keys, rows, strict=True))
    return dict(enumerate(rows))
