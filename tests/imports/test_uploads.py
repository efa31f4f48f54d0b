import io
import random
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.formats import MAX_FILE_BYTES, MatchFileError, archives, reader_process
from games.imports import services
from games.imports.services import uploads
from tests.formats.matches import SHORT
from tests.imports.files import DAMAGED, upload, variant, zipped


def outcomes(accepted):
    while services.read_waiting_files():
        pass
    return {file.name: (file.status, *file.messages) for file in accepted.files.all()}


def test_one_bad_file_does_not_stop_the_rest(ann):
    files = {
        "a/bad.mat": DAMAGED,
        "a/good.txt": SHORT,
        "again.mat": SHORT,
        "illegal.mat": variant(1).replace("8/5 6/5", "8/3 6/3"),
        "long.mat": variant(2).replace("3 point match", "31 point match"),
        "huge.mat": b" " * (MAX_FILE_BYTES + 1),
        "inner.zip": zipped({"x": SHORT}),
        "__MACOSX/._good.txt": "clutter",
    }
    accepted = upload(ann, many=zipped(files), cut=zipped(files)[:200])
    found = outcomes(accepted)
    assert {name: outcome[0] for name, outcome in found.items()} == {
        **dict.fromkeys(["a/bad.mat", "long.mat", "huge.mat", "inner.zip", "cut"], "failed"),
        **dict.fromkeys(["a/good.txt", "illegal.mat"], "stored"),
        "again.mat": "duplicate",
    }
    assert "Game 1, line 8" in found["a/bad.mat"][1]
    assert "breaks the rules" in found["illegal.mat"][1]
    assert not any(file.data for file in accepted.files.all())


def test_a_big_upload_does_not_keep_a_small_one_waiting(ann, bob, monkeypatch):
    monkeypatch.setattr(uploads, "BATCH", 2)
    big = upload(ann, many=zipped({f"{n}.mat": variant(n) for n in range(5)}))
    small = upload(bob, one=SHORT.encode())
    services.read_waiting_files()
    assert [each.files.filter(status="waiting").count() for each in (big, small)] == [3, 0]


@pytest.mark.parametrize(
    ("limit", "value", "error"),
    [
        ("MAX_FILES", 11, "may hold up to"),
        ("MAX_FILES", 2, "may hold up to"),
        ("MAX_ARCHIVE_UNPACKED", 1000, "may unpack to"),
        ("MAX_ARCHIVE_BYTES", 1000, "may be up to"),
    ],
)
def test_a_zip_over_a_limit_is_refused_unread(monkeypatch, limit, value, error):
    monkeypatch.setattr(archives, limit, value)
    with pytest.raises(MatchFileError, match=error):
        archives.members("x", io.BytesIO(zipped({str(n): SHORT for n in range(12)})))


def test_compression_that_cannot_be_capped_is_refused():
    __, [member] = archives.members("x", io.BytesIO(zipped({"a": SHORT}, zipfile.ZIP_BZIP2)))
    assert "deflate" in member.error


def test_mutated_zips_give_files_or_errors():
    rng, data, seen = random.Random(0), zipped({"å.mat": SHORT, "b/c.mat": SHORT}), set()
    for _ in range(3000):
        changed = bytearray(data)
        for _ in range(3):
            changed[rng.randrange(4, len(data))] = rng.choice([0, 255, rng.randrange(256)])
        try:
            seen |= {member.error for member in archives.members("x", io.BytesIO(changed))[1]}
        except MatchFileError as error:
            seen.add(str(error))
    assert {"", "This file is damaged inside the zip.", "The zip is damaged or cut short."} <= seen


def test_a_file_that_overruns_the_time_is_refused(monkeypatch):
    monkeypatch.setattr(reader_process, "SECONDS_A_FILE", 0.001)
    assert reader_process.read_in_child_process([SHORT.encode()]) == [
        "The file takes too much time or memory to read."
    ]


def test_the_pages_lead_from_upload_to_claiming_a_name(cyd, bob, client_of):
    client = client_of(cyd)
    page = client.post("/import/", {"files": SimpleUploadedFile("m.mat", SHORT.encode())}).url
    assert "Reading your files" in client.get(page).text
    services.read_waiting_files()
    assert "Which names are yours?" in client.get(page).text
    assert client_of(bob).get(page).status_code == 404
    name = cyd.file_names.get(key="ann").pk
    client_of(bob).post("/import/names/", {"mine": name, "offered": name})
    assert not cyd.wins.exists()
    client.post("/import/names/", {"mine": name, "offered": [name, "x"]})
    assert cyd.wins.exists()
    assert "Which names are yours?" not in client.get(page).text
    assert "Choose at least one file" in client.post("/import/").text
