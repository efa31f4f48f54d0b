import re
from pathlib import Path

import pytest
from django.template import Context, Template

from learn.glossary import TERMS, with_terms
from learn.rules import RULES

TEMPLATES = Path(__file__).parents[2] / "templates"


def rendered(source, **context):
    return Template("{% load glossary %}" + source).render(Context(context))


def test_a_term_links_to_its_entry_under_its_own_name_or_other_words():
    link = rendered('{% term "crawford" %}')
    assert 'href="/learn/glossary/#crawford"' in link and link.endswith(">Crawford game</a>")
    assert rendered('{% term "cube" words %}', words="<cube>").endswith(">&lt;cube&gt;</a>")


def test_an_unknown_term_is_an_error():
    with pytest.raises(LookupError, match="no term 'castling'"):
        rendered('{% term "castling" %}')


def test_text_with_terms_is_still_escaped():
    html = with_terms("<b> [hits](hit) a [blot]")
    assert (
        re.sub(r"<a [^>]*#(\w+)[^>]*>", r"<\1>", html) == "&lt;b&gt; <hit>hits</a> a <blot>blot</a>"
    )


def test_every_term_that_a_template_names_is_in_the_glossary():
    named = {
        (key, path.name)
        for path in TEMPLATES.rglob("*.html")
        for key in re.findall(r"""{% term(?:_url)? ["']([^"']*)""", path.read_text())
    }
    assert not [(key, where) for key, where in named if key not in TERMS]


def test_every_link_between_the_glossary_and_the_rule_book_has_its_anchor(client, db):
    pages = {name: client.get(f"/learn/{name}/").text for name in ("glossary", "rules")}
    links = set(re.findall(r'href="/learn/(\w+)/#([^"]+)"', "".join(pages.values())))
    assert {name for name, __ in links} == set(pages)
    links |= {("glossary", key) for key in TERMS} | {("rules", key) for key in RULES}
    assert not [(name, key) for name, key in links if pages[name].count(f'id="{key}"') != 1]
