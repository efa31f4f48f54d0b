from django.urls import reverse

from tests.imports.files import imported


def test_an_imported_match_opens_as_its_replay(ann, client_of):
    match = imported(ann)
    answer = client_of(ann).get(match.get_absolute_url())
    assert answer["Location"] == reverse("analysis:replay", args=[match.id])
