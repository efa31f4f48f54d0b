"""The match files in a zip, or the one file that is not a zip."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from common.messages import message as _

from .draft import MAX_FILE_BYTES, MatchFileError

MAX_ARCHIVE_BYTES = 200 * 2**20
MAX_ARCHIVE_UNPACKED = 500 * 2**20
MAX_FILES = 5_000

_DIRECTORY_ENTRY = b"PK\x01\x02"
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


class Member(NamedTuple):
    """A file's content, or why there is none."""

    name: str
    data: bytes = b""
    error: str = ""


def members(name: str, file: IO[bytes]) -> tuple[int, Iterator[Member]]:
    """How many files there are, and each in turn. A zip over a limit is refused unread."""
    size = file.seek(0, 2)
    file.seek(0)
    if not _is_zip(head := file.read(4)):
        return 1, iter([_member(name, head + file.read(MAX_FILE_BYTES))])
    if size > MAX_ARCHIVE_BYTES:
        raise MatchFileError(
            _("A zip may be up to %(megabytes)s MB.", megabytes=MAX_ARCHIVE_BYTES // 2**20)
        )
    too_many = MatchFileError(_("A zip may hold up to %(limit)s files.", limit=f"{MAX_FILES:,}"))
    # Opening a zip builds its whole directory in memory, so the entries are counted first.
    chunks = iter(lambda: file.read(2**20), b"")
    if sum(chunk.count(_DIRECTORY_ENTRY) for chunk in chunks) > 4 * MAX_FILES:
        raise too_many
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
        raise MatchFileError(_("The zip is damaged or cut short.")) from error
    wanted = [info for info in archive.infolist() if not _is_clutter(info.filename)]
    if len(wanted) > MAX_FILES:
        raise too_many
    if sum(min(info.file_size, MAX_FILE_BYTES) for info in wanted) > MAX_ARCHIVE_UNPACKED:
        raise MatchFileError(
            _(
                "A zip may unpack to up to %(megabytes)s MB.",
                megabytes=MAX_ARCHIVE_UNPACKED // 2**20,
            )
        )
    if not wanted:
        raise MatchFileError(_("The zip is empty."))
    return len(wanted), (_unpacked(archive, info) for info in wanted)


def _is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _is_clutter(path: str) -> bool:
    parts = PurePosixPath(path).parts
    hidden = not parts or parts[-1].startswith(".")
    return path.endswith("/") or hidden or any(part in _CLUTTER for part in parts)


def _member(name: str, data: bytes) -> Member:
    if len(data) > MAX_FILE_BYTES:
        return Member(
            name,
            error=_(
                "A match file may be up to %(megabytes)s MB.", megabytes=MAX_FILE_BYTES // 2**20
            ),
        )
    if _is_zip(data):
        return Member(name, error=_("This is a zip inside a zip. Upload it by itself."))
    return Member(name, data)


def _unpacked(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Member:
    if info.flag_bits & 1:
        return Member(info.filename, error=_("The file is locked with a password."))
    # Python unpacks the other methods without a limit.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Member(
            info.filename, error=_("Pack the zip again with ordinary (deflate) compression.")
        )
    try:
        with archive.open(info) as file:
            return _member(info.filename, file.read(MAX_FILE_BYTES + 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError):
        return Member(info.filename, error=_("This file is damaged inside the zip."))
