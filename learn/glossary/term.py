from typing import NamedTuple

from django_stubs_ext import StrOrPromise


class Term(NamedTuple):
    """`meaning` may link to other terms, as `with_terms` reads them. `rule` is in the rule book."""

    name: StrOrPromise
    meaning: StrOrPromise
    rule: str = ""
