"""Which column holds what: as its heading suggests, unless the director says otherwise."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from common.messages import message as _
from common.names import search_key

from .grid import Grid
from .table import MAX_COLUMNS, Row, SheetError

Synonyms = Mapping[str, Sequence[str]]
"""For each role, the headings that mean it, best first, as `plain_header` spells them."""
Choices = Mapping[int, str]
"""A role for some columns, which are counted from 1. An empty one has the column ignored."""


@dataclass(frozen=True)
class Column:
    number: int
    heading: str
    role: str
    """Empty if it is ignored."""
    example: str


class UnclearColumns(SheetError):
    """The list could be read if somebody said what its `columns` hold."""

    def __init__(self, text: str, columns: list[Column]) -> None:
        super().__init__(text)
        self.columns = columns


@dataclass(frozen=True)
class Header:
    grid: Grid
    position: int
    columns: dict[str, int]
    """The index of each role's column."""
    chosen: frozenset[int] = frozenset()
    """The indexes whose role does not rest on their heading alone."""

    @property
    def cells(self) -> list[str]:
        return self.grid.head[self.position][:MAX_COLUMNS]

    def with_choices(self, choices: Choices) -> "Header":
        roles = {index: role for role, index in self.columns.items()}
        told = {n - 1: role for n, role in choices.items() if 0 < n <= len(self.cells)}
        # A role that is given to another column leaves the one that had it.
        moved = {index: role for index, role in told.items() if role != roles.get(index, "")}
        columns = {role: index for index, role in roles.items() if index not in moved}
        columns |= {role: index for index, role in moved.items() if role}
        return replace(self, columns=columns, chosen=self.chosen.union(told))

    def described(self) -> list[Column]:
        roles = {index: role for role, index in self.columns.items()}
        below = self.grid.head[self.position + 1 :]
        found = (
            Column(
                index + 1,
                heading,
                roles.get(index, ""),
                next((row[index] for row in below if any(row[index : index + 1])), ""),
            )
            for index, heading in enumerate(self.cells)
        )
        return [column for column in found if column.heading or column.example or column.role]

    def rows(self) -> list[Row]:
        header = self.grid.head[self.position]
        plain = [plain_header(cell) for cell in header]
        for index in set(self.columns.values()) - self.chosen:
            if plain.count(plain[index]) > 1:
                text = _(
                    "Row %(row)s: two columns are headed “%(heading)s”. Rename one.",
                    row=self.position + 1,
                    heading=header[index],
                )
                raise UnclearColumns(text, self.described())
        overflow = _("it has more cells than the header (is a comma missing its quotes?)")
        return [
            Row(
                number,
                {name: cells[i] for name, i in self.columns.items() if i < len(cells)},
                overflow if any(cells[len(header) :]) else "",
            )
            for number, cells in enumerate(self.grid.rows(), 1)
            if number > self.position + 1 and any(cells) and cells != header
        ]


def spellings(**roles: str) -> dict[str, list[str]]:
    return {name: [*map(plain_header, words.split())] for name, words in roles.items()}


def plain_header(header: str) -> str:
    """Lower case letters and digits only, without accents or any note in brackets."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", search_key(header[:100]))


def find_headers(grids: list[Grid], synonyms: Synonyms) -> list[Header]:
    """The rows that name any column, those that name most first."""
    found = [
        Header(grid, position, columns)
        for grid in grids
        for position, cells in enumerate(grid.head)
        if (columns := _columns(cells, synonyms))
    ]
    return sorted(found, key=lambda header: -len(header.columns))


def unknown_header(grids: list[Grid]) -> Header | None:
    """The first of the widest rows of words alone, for headings that mean nothing here."""
    wordy = [
        Header(grid, position, {})
        for grid in grids
        for position, cells in enumerate(grid.head[:-1])
        if sum(map(bool, cells)) > 1 and not re.search(r"\d\d|@", " ".join(cells))
    ]
    return max(wordy, key=lambda header: sum(map(bool, header.cells)), default=None)


def unread_sheets(headers: list[Header]) -> list[str]:
    """`headers` are those that would do, of which the first was used."""
    others = dict.fromkeys(h.grid.sheet for h in headers if h.grid.sheet != headers[0].grid.sheet)
    if not others:
        return []
    return [
        _(
            "Only the sheet “%(sheet)s” was read. Paste %(names)s separately.",
            sheet=headers[0].grid.sheet,
            names=", ".join(f"“{name}”" for name in others),
        )
    ]


def _columns(cells: list[str], synonyms: Synonyms) -> dict[str, int]:
    plain = [plain_header(cell) for cell in cells[:MAX_COLUMNS]]
    found = {}
    for name, words in synonyms.items():
        matches = [plain.index(word) for word in words if word in plain]
        if matches:
            found[name] = matches[0]
    return found
