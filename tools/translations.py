"""Bring the catalogues in locale/ up to date with the source, and compile them.

python -m tools.translations [--check] [LANGUAGE ...]
"""

import argparse
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.text import slugify

from .messages import ROOT, find_messages

DOMAINS = ("django", "djangojs")
_PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*[sdf]|%[sd]|\{\w*\}")
_MARKUP = re.compile(r'<[^>]*>|[<>"]')
_GLOSSARY_LINK = re.compile(r"\[([^]]+)\](?!\(https:)(?:\(([a-z-]+)\))?")
_SHOWN = 40
# Fixed, so that the same translations always give the same bytes.
_DATE = datetime(2000, 1, 1, tzinfo=UTC)


def path_of(language: str, domain: str) -> Path:
    return ROOT / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def read(language: str, domain: str) -> Catalog:
    path = path_of(language, domain)
    return read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), locale=language)


def updated(language: str, old: Catalog, source: Catalog) -> Catalog:
    """The source's messages, with whatever translations `old` has of them."""
    about = {"project": "bgsite", "version": "-", "msgid_bugs_address": "-", "fuzzy": False}
    credit = {"header_comment": "# Model-translated.", "last_translator": "-", "language_team": "-"}
    new = Catalog(language, creation_date=_DATE, revision_date=_DATE, **about, **credit)  # type: ignore[arg-type]
    for message in list(source)[1:]:
        known = old.get(message.id, message.context)
        text = known.string if known and known.id == message.id and not known.fuzzy else None
        new.add(message.id, text, context=message.context).flags.clear()
    return new


def files_of(catalogue: Catalog, path: Path) -> dict[Path, bytes]:
    text, compiled = io.BytesIO(), io.BytesIO()
    write_po(text, catalogue, width=0, sort_output=True, no_location=True)
    write_mo(compiled, catalogue)
    return {path: text.getvalue(), path.with_suffix(".mo"): compiled.getvalue()}


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def _links(text: str) -> Counter[str]:
    return Counter(key or slugify(words) for words, key in _GLOSSARY_LINK.findall(text))


def fault_in(message: Message, plural_forms: int) -> str:
    english, forms = _forms(message.id), _forms(message.string)
    if not all(forms) or len(forms) != (plural_forms if message.pluralizable else 1):
        return "is missing"
    known = {each for text in english for each in _PLACEHOLDER.findall(text)}
    for number, text in enumerate(forms, 1):
        used = set(_PLACEHOLDER.findall(text))
        # A singular may say "one" in words, if the English one does.
        needed = set(_PLACEHOLDER.findall(english[0 if number == 1 < len(forms) else -1]))
        if not needed <= used <= known:
            return f"must have the placeholders {sorted(needed)}, and no others"
        is_formatted = any("%" in each for each in known) or "%%" in english[0]
        if is_formatted and "%" in _PLACEHOLDER.sub("", text.replace("%%", "")):
            return "must write a per cent sign as %%"
        if Counter(_MARKUP.findall(text)) - Counter(_MARKUP.findall(english[-1])):
            return "has HTML or a straight quotation mark that the English has not"
        if _links(text) != _links(english[-1]):
            return f"must link to the glossary as [words](key), for {sorted(_links(english[-1]))}"
    return ""


def faults(languages: list[str], *, write: bool) -> Iterator[str]:
    for domain in DOMAINS:
        source = find_messages(domain)
        for language in languages:
            catalogue = updated(language, read(language, domain), source)
            for path, content in files_of(catalogue, path_of(language, domain)).items():
                if write:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
                elif not path.exists() or path.read_bytes() != content:
                    yield f"{path.relative_to(ROOT)} is stale. Run `make translations`."
            for message in list(catalogue)[1:]:
                if fault := fault_in(message, catalogue.num_plurals):
                    yield f"{language}, {domain}: {_forms(message.id)[0]!r} {fault}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--check", action="store_true", help="change nothing")
    parser.add_argument("languages", nargs="*", help="such as pt_BR; by default all that there are")
    options = parser.parse_args()
    there = sorted(path.parent.name for path in ROOT.glob("locale/*/LC_MESSAGES"))
    if found := list(faults(options.languages or there, write=not options.check)):
        sys.exit("\n".join([*found[:_SHOWN], f"Faults in all: {len(found)}."]))


if __name__ == "__main__":
    main()
