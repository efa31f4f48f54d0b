"""Lists of people with no header, where only its look says what a cell is."""

import re

from common.messages import message as _

from .cells import is_blank
from .grid import Grid
from .table import Row, SheetError, tidy

_LONGEST_CELL = 400
_LONGEST_TITLE = 3
_BULLET = re.compile(r"(?:[-*+•·–]|\d{1,4}[.)]) |•|\d{1,2}, ?(?=\D)")
_LETTER = r'[^\s<>(),;:"@]'
_ADDRESS = re.compile(
    rf"[<(]?(?:mailto:)?(?<!{_LETTER})({_LETTER}+@(?={_LETTER}*\.){_LETTER}+)[>)]?"
)
# A comma before one or two digits may as well begin another column, so it is no decimal here.
_NUMBER = r"\+?(?:\d[,.' ]\d{3}|\d+)(?:\.\d+)?(?:[eE]\+?\d+)?"
_RATING_LAST = re.compile(rf"(.+?)(?: ?[,;:(] ?| [-–—] )({_NUMBER})\)?")
_RATING_SPACED = re.compile(r"([^,]+|.+, .+) (\d[,.]?\d{3}(?:\.\d+)?)")
_RATING_FIRST = re.compile(rf"({_NUMBER})[,;] ?(\D.*)")
_UNCLEAR = _("its columns are unclear (add a header row, such as Name, Email, Rating)")

_Line = tuple[int, list[str]]


def rows_without_header(grids: list[Grid]) -> tuple[list[Row], list[str]]:
    """The rows, and a note for each line that was taken for a title."""
    lines = [
        (number, each)
        for number, cells in enumerate(_likeliest(grids).rows(), 1)
        if (filled := [cell for cell in cells if not is_blank(cell.strip(",;"))])
        and not (len(filled) == 1 and filled[0].endswith(":"))
        for each in _recipients(_without_place(filled))
    ]
    titles = _titles(lines)
    lines = lines[len(titles) :]
    rows = [_row(*line, spaced=True) for line in lines]
    # After nothing but a space, a number is part of the name unless most people have one.
    if sum("rating" in row.cells for row in rows) * 2 <= len(rows):
        rows = [_row(*line) for line in lines]
    if rows and all(row.fault for row in rows):
        raise SheetError(_("Row %(row)s: %(fault)s.", row=rows[0].number, fault=_UNCLEAR))
    return rows, [
        _("Row %(row)s: “%(text)s” was taken for a title.", row=number, text=" ".join(cells))
        for number, cells in titles
    ]


def split_name(row: Row) -> Row:
    """Under a header of Name alone, the cell may still hold an address or a rating."""
    if set(row.cells) != {"name"} or row.fault:
        return row
    found = _row(row.number, [row["name"]])
    if len(found.cells) > 1:
        return found
    return Row(row.number, {"name": row["name"].strip(" ,")})


def _likeliest(grids: list[Grid]) -> Grid:
    """Commas are never taken for separators here, because they also stand in “Stone, Ada”."""

    def splits(grid: Grid) -> bool:
        filled = [row for row in grid.rows() if any(row)]
        wide = sum(len(row) > 1 for row in filled)
        return wide > 0 if grid.separator == "\t" else wide * 2 >= len(filled)

    usable = [grid for grid in grids if grid.separator != "," and any(map(any, grid.rows()))]
    return next((g for g in usable if g.sheet or splits(g)), usable[0] if usable else Grid(list))


def _without_place(cells: list[str]) -> list[str]:
    return cells[1:] if len(cells) > 1 and re.fullmatch(r"\d{1,2}\.?", cells[0]) else cells


def _recipients(cells: list[str]) -> list[list[str]]:
    """A line copied from a mail's To field holds several people."""
    line = "; ".join(cells)
    if len(re.findall(r"@[^\s<>@]+>", line)) < 2:
        return [cells]
    return [[each] for each in re.split(r"(?<=>)[,;] ?", line) if each]


def _titles(lines: list[_Line]) -> list[_Line]:
    """A few lines of words alone, set off by an empty line from people who all have details."""
    for count in range(1, min(_LONGEST_TITLE + 1, len(lines))):
        if set(_row(*lines[count - 1]).cells) != {"name"}:
            break
        if lines[count][0] > lines[count - 1][0] + 1 and all(
            len(_row(*line, spaced=True).cells) > 1 for line in lines[count:]
        ):
            return lines[:count]
    return []


def _row(number: int, cells: list[str], *, spaced: bool = False) -> Row:
    found = [part for cell in cells for part in _parts(cell, spaced)]
    columns = {"name": ""} | dict(found)
    unclear = len(dict(found)) < len(found) or re.search(r",\S|,.*,|;", columns["name"])
    return Row(number, columns, _UNCLEAR if unclear else "")


def _parts(cell: str, spaced: bool) -> list[tuple[str, str]]:
    """What a cell holds, as pairs of a column and its text."""
    if len(cell) > _LONGEST_CELL:
        return [("name", cell)]
    if re.fullmatch(r"\+?\d[\d.,' ]*([eE]\+?\d+)?", cell):
        return [("rating", cell)]
    if bullet := _BULLET.match(cell):
        cell = cell[bullet.end() :]
    cell = re.sub(r'"(\d{3,4}),(\d+)"', r"\1.\2", cell)
    cell = re.sub(r'(^|[,;] ?)"([^"]*)"(?=$|[,;]| <)', r"\1\2", cell)
    pieces = _ADDRESS.split(cell)
    parts = [("email", address) for address in pieces[1::2]]
    for piece in pieces[::2]:
        filled = ",".join(each for each in piece.split(",") if not is_blank(each.strip()))
        parts += _name_and_rating(re.sub(r"^[-–—] | [-–—]$", "", filled.strip(" ;:")), spaced)
    return parts


def _name_and_rating(text: str, spaced: bool) -> list[tuple[str, str]]:
    if alone := re.fullmatch(rf"\(?({_NUMBER})\)?", text):
        return [("rating", alone[1])]
    if last := _RATING_LAST.fullmatch(text) or (spaced and _RATING_SPACED.fullmatch(text)):
        return [("name", tidy(last[1])), ("rating", last[2])]
    if first := _RATING_FIRST.fullmatch(text):
        return [("name", tidy(first[2])), ("rating", first[1])]
    return [("name", tidy(text))] if text else []
