"""Every message in the source, as gettext's two catalogues have them."""

import ast
import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[1]
_NOT_THE_SITE = {"benchmarks", "examples", "tests", "tools"}
_MARKER = re.compile(r"_|(?P<plural>n)?(?P<context>p)?gettext(_lazy|_noop)?")

Found = tuple[int, str | tuple[str, ...], str | None]
"""A line, the English text or its singular and plural, and a context."""


def find_messages(domain: str) -> Catalog:
    """`django` is for Python and templates, and `djangojs` for scripts."""
    catalogue = Catalog()
    for path, found in _in_scripts() if domain == "djangojs" else _in_python_and_templates():
        for line, text, context in sorted(found, key=lambda each: each[0]):
            catalogue.add(text, locations=[(str(path.relative_to(ROOT)), line)], context=context)
    return catalogue


def _in_scripts() -> Iterator[tuple[Path, Iterator[Found]]]:
    for path in sorted(ROOT.glob("static/js/**/*.js")):
        yield path, _by_babel("javascript", path.read_text())


def _in_python_and_templates() -> Iterator[tuple[Path, Iterator[Found]]]:
    apps = sorted(each.parent for each in ROOT.glob("*/__init__.py"))
    for path in (
        p for app in apps if app.name not in _NOT_THE_SITE for p in sorted(app.rglob("*.py"))
    ):
        yield path, _in_python(path.read_text())
    for path in sorted(each for each in ROOT.glob("templates/**/*") if each.is_file()):
        # Django leaves only the calls, among filler whose indentation would not be Python's.
        yield path, _by_babel("python", re.sub(r"(?m)^[ \t]+", "", templatize(path.read_text())))


def _by_babel(language: str, source: str) -> Iterator[Found]:
    options = {"parse_template_string": True, "jsx": False}
    for line, text, __, context in extract(language, io.BytesIO(source.encode()), options=options):
        yield line, text, context


def _in_python(source: str) -> Iterator[Found]:
    """Babel would miss a call inside an f-string, or inside another message's arguments."""
    for node in ast.walk(ast.parse(source)):
        if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
            continue
        texts = [str(each.value) for each in node.args if isinstance(each, ast.Constant)]
        if texts and (marker := _MARKER.fullmatch(node.func.id)):
            context = texts.pop(0) if marker["context"] else None
            yield node.lineno, tuple(texts[:2]) if marker["plural"] else texts[0], context
