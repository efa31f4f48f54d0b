"""The readers of files know no locale, and what they say still reaches people in their language."""

import pytest

from clubs.sheets import SheetError, read_roster
from common import translating
from games.imports import services
from games.imports.models import UploadedFile
from tests.formats.matches import SHORT
from tests.imports.files import DAMAGED, upload

GERMAN = {
    "Game %(game)s, line %(line)s": "Partie %(game)s, Zeile %(line)s",
    "%(leg)s is impossible: the player has no checker on the %(start)s-point.": "%(leg)s geht nie.",
    "“%(dice)s: %(play)s” breaks the rules, and is kept as it stood.": "%(play)s bleibt stehen.",
    "Row %(row)s: %(error)s.": "Zeile %(row)s: %(error)s.",
    "“%(text)s” is not an email address": "%(text)s ist keine Adresse",
    "This is not a workbook, or it is damaged. Save it again as .xlsx or CSV.": "Keine Mappe.",
}


@pytest.fixture
def speak_german(monkeypatch):
    return lambda: monkeypatch.setattr(translating, "gettext", lambda text: GERMAN.get(text, text))


def test_stored_faults_are_shown_in_the_language_of_whoever_reads_them(
    ann, client_of, speak_german
):
    illegal = SHORT.replace("8/5 6/5", "8/3 6/3")
    accepted = upload(ann, damaged=DAMAGED.encode(), illegal=illegal.encode())
    accepted.files.create(name="old", status=UploadedFile.Status.FAILED, remarks=["100% text."])
    services.read_waiting_files()
    speak_german()
    page = client_of(ann).get(accepted.get_absolute_url()).text
    assert "Partie 1, Zeile 8: 7/4 geht nie." in page and "100% text." in page
    replay = client_of(ann).get(f"/matches/{ann.imports.get().pk}/replay/").text
    assert "Partie 1, Zeile 8: 8/3 6/3 bleibt stehen." in replay


def test_a_sheets_faults_can_be_translated(speak_german):
    speak_german()
    [problem] = read_roster("Name,Email\nAnn,50%").problems
    assert translating.translated(problem) == "Zeile 2: 50% ist keine Adresse."
    with pytest.raises(SheetError) as refused:
        read_roster(b"PK\x03\x04 and no more")
    assert translating.translated(refused.value) == "Keine Mappe."
