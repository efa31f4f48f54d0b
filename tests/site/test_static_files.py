import re
from urllib.parse import urljoin

from common.static_files import fingerprint


def test_a_pages_files_and_their_imports_are_cached_for_good(client_of):
    client = client_of(None)
    pages = client.get("/").text + client.get("/api/v1/docs/").text
    waiting, seen = set(re.findall(r'"(/static/[^"]+)"', pages)), set()
    while waiting:
        seen.add(url := waiting.pop())
        answer = client.get(url)
        assert answer["Cache-Control"] == "max-age=315360000, public, immutable", url
        imports = re.findall(r'^import [^;]*"(\.[^"]+)";', answer.getvalue().decode(), re.MULTILINE)
        waiting |= {urljoin(url, each) for each in imports} - seen
    assert any(url.endswith("/js/site/patch.js") for url in seen)


def test_a_file_is_not_cached_for_good_without_the_present_hash(client_of):
    client = client_of(None)
    plain = client.get("/static/css/base.css")
    assert plain.getvalue() and plain["Cache-Control"] == "max-age=60, public"
    assert client.get("/static/0123456789ab/css/base.css").status_code == 404


def test_the_hash_follows_every_files_content_and_name(tmp_path):
    file = tmp_path / "js" / "one.js"
    file.parent.mkdir()
    hashes = []
    for content in ("first", "second", "first"):
        file.write_text(content)
        hashes.append(fingerprint(tmp_path))
    file.rename(file.with_name("two.js"))
    assert hashes[0] == hashes[2] and len({*hashes, fingerprint(tmp_path)}) == 3
