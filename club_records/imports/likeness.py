"""Finding names that are nearly the same, in a time that grows only with their number."""

import re
from collections import defaultdict
from collections.abc import Iterator

from accounts.names import search_key

_SHORTEST = 4
_MOST = 4


class NearNames:
    def __init__(self) -> None:
        self.plain: dict[str, list[str]] = defaultdict(list)
        self.loose: dict[str, list[str]] = defaultdict(list)

    def add(self, name: str) -> None:
        words = _words(name)
        self.plain[" ".join(words)].append(name)
        for key in {*_loose_keys(words), *_initial_keys(words, sought=False)}:
            self.loose[key].append(name)

    def respelt(self, name: str) -> list[str]:
        """Those that differ only in accents and punctuation, or as "Stone, Ada" does."""
        return self.plain.get(" ".join(_words(name)), [])[:_MOST]

    def near(self, name: str) -> list[str]:
        """Those too that differ by a letter, in the order of their words, or by an initial."""
        words = _words(name)
        keys = (*_loose_keys(words), *_initial_keys(words, sought=True))
        found = [each for key in keys for each in self.loose.get(key, [])[:_MOST]]
        return list(dict.fromkeys([*self.respelt(name), *found]))[:_MOST]


def _words(name: str) -> list[str]:
    surname_last = " ".join(reversed(search_key(name).split(",", 1)))
    return re.sub(r"[-,._]", " ", surname_last.replace("'", "")).split()


def _loose_keys(words: list[str]) -> Iterator[str]:
    """Names that differ by a slip of one letter are equal once one or both have lost a letter."""
    yield " ".join(sorted(words))
    joined = "".join(words)
    yield joined
    if len(joined) >= _SHORTEST:
        # "Sam 2" and "Sam B" were written to tell two people apart.
        end = len(joined) - (len(words[-1]) == 1)
        yield from (joined[:i] + joined[i + 1 :] for i in range(end) if not joined[i].isdigit())


def _initial_keys(words: list[str], *, sought: bool) -> Iterator[str]:
    """By which "A Stone" and "Ada S" find "Ada Stone", and it finds them."""
    if len(words) == 2:
        for index, word in enumerate(words):
            if word.isalpha():
                yield f"{index} {word[0]} {words[1 - index]} {(len(word) == 1) == sought}"
