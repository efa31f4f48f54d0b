"""What directors write for others to read: Markdown, with HTML and pictures off."""

from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

HELP = _("Markdown works: **bold**, *italic*, lists, tables and [links](https://example.org).")
_LINKS = ("https://", "http://", "mailto:", "tel:", "/", "#")
# The page around it has the first two levels.
_HEADINGS = {"h1": "h3", "h2": "h3", "h3": "h4", "h4": "h5", "h5": "h6", "h6": "h6"}


def as_html(text: str) -> SafeString:
    parser = _parser()
    tokens = parser.parse(text)
    for token in tokens:
        token.tag = _HEADINGS.get(token.tag, token.tag)
        # The content security policy allows no style in a page.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs["rel"] = "nofollow ugc noopener"
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


def as_line(text: str) -> str:
    """The words of its paragraphs and lists, for a summary."""
    words = []
    for opening, token in pairwise(_parser().parse(text)):
        if opening.type == "paragraph_open":
            words += [
                " " if "break" in part.type else part.content for part in token.children or ()
            ]
            words.append(" ")
    return " ".join("".join(words).split())


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("gfm-like", {"html": False, "breaks": True}).disable("image")
    parser.validateLink = lambda url: url.lower().startswith(_LINKS)  # type: ignore[method-assign]
    return parser
