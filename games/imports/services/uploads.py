"""Taking files in quickly, and reading them later, a few of each person's at a time."""

import zlib
from collections.abc import Iterator, Sequence
from typing import IO

from django.db import transaction
from django.db.models import Min
from django.utils.translation import gettext as _

from accounts.models import Player
from common import live
from common.errors import Invalid
from common.limits import Limit
from common.messages import message_of, to_json
from common.text import visible_text
from games.formats import MAX_FILE_BYTES, MatchFileError
from games.formats.archives import MAX_FILES, Member, members
from games.formats.reader_process import read_in_child_process
from games.imports.models import Upload, UploadedFile

from .copies import index_matches
from .dating import settle_dates
from .storing import store

UPLOADS = Limit("uploads", 60, 3600)
MOST_WAITING = 2 * MAX_FILES
BATCH = 20
BATCH_BYTES = 2**20

Status = UploadedFile.Status


def accept_upload(owner: Player, files: Sequence[tuple[str, IO[bytes]]]) -> Upload:
    """Queue match files and the contents of zips. One that cannot be opened fails by itself."""
    if not files:
        raise Invalid(_("Choose at least one file."))
    opened = [_open(name, file) for name, file in files]
    count = sum(count for count, __ in opened)
    waiting = UploadedFile.objects.filter(upload__owner=owner, status=Status.WAITING).count()
    if count + waiting > MOST_WAITING:
        raise Invalid(_("Up to 10,000 of your files can wait to be read. Upload the rest later."))
    UPLOADS.count(owner.pk)
    upload = owner.uploads.create()
    batch: list[UploadedFile] = []
    for member in (member for __, contents in opened for member in contents):
        batch.append(_row(upload, member))
        # Many small transactions: on SQLite a long one would hold up every move on the site.
        if len(batch) == 200 or sum(len(row.data) for row in batch) > BATCH_BYTES:
            UploadedFile.objects.bulk_create(batch)
            batch = []
    UploadedFile.objects.bulk_create(batch)
    return upload


def read_waiting_files() -> bool:
    """Read one batch for each person who has files waiting. False if nobody has."""
    waiting = UploadedFile.objects.filter(status=Status.WAITING)
    oldest = list(waiting.values_list("upload__owner").annotate(Min("upload")))
    for __, upload_id in oldest:
        _read_batch(Upload.objects.select_related("owner").get(pk=upload_id))
    return bool(oldest)


def _open(name: str, file: IO[bytes]) -> tuple[int, Iterator[Member]]:
    try:
        return members(name, file)
    except MatchFileError as error:
        return 1, iter([Member(name, error=message_of(error))])


def _row(upload: Upload, member: Member) -> UploadedFile:
    name = visible_text(member.name[-200:])
    if member.error:
        return UploadedFile(
            upload=upload, name=name, status=Status.FAILED, remarks=[to_json(member.error)]
        )
    return UploadedFile(upload=upload, name=name, data=zlib.compress(member.data, 1))


def _read_batch(upload: Upload) -> None:
    if index_matches(upload.owner):
        return  # That was this person's turn.
    waiting = upload.files.filter(status=Status.WAITING)
    batch: dict[int, bytes] = {}
    for pk in waiting.order_by("pk").values_list("pk", flat=True)[:BATCH]:
        for data in waiting.filter(pk=pk).values_list("data", flat=True):
            batch[pk] = zlib.decompress(data)
        if sum(map(len, batch.values())) > MAX_FILE_BYTES:
            break
    for pk, reading in zip(batch, read_in_child_process(list(batch.values())), strict=True):
        with transaction.atomic():
            # Another worker may have read the same file meanwhile.
            if waiting.select_for_update().filter(pk=pk).values_list("pk").first():
                status, remarks, match = store(upload.owner, reading)
                stored = list(map(to_json, remarks))
                waiting.filter(pk=pk).update(status=status, remarks=stored, match=match, data=b"")
    if not waiting.exists():
        settle_dates(upload.owner, upload.imports)
    live.publish_change(f"upload.{upload.pk}")
