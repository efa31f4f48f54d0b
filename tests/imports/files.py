"""Uploading and storing matches through the services."""

import io
import zipfile

from games.formats import read_match
from games.formats.reader_process import ParsedMatch
from games.imports import services
from tests.formats.matches import SHORT
from tests.support.playing import reloaded

DAMAGED = SHORT.replace("8/5 6/5", "7/4 6/5")


def variant(number, text=SHORT):
    """Another match: with so few plays, its date tells it apart."""
    return text.replace("2024.03.09", f"{2000 + number}.03.09")


def imported(owner, text=SHORT):
    return reloaded(services.store(owner, ParsedMatch.of(read_match(text.encode()))).match)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def upload(owner, **files):
    return services.accept_upload(owner, [(name, io.BytesIO(data)) for name, data in files.items()])
