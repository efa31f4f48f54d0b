"""A club's past results: by winner and loser, or as two players and their scores."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from common.messages import message as _
from common.names import name_key

from . import cells
from .cells import DateOrder
from .columns import (
    Choices,
    Header,
    UnclearColumns,
    find_headers,
    plain_header,
    spellings,
    unknown_header,
    unread_sheets,
)
from .grid import read_grids
from .reading import Sheet, day_reader, either, person_name
from .table import Row, SheetError

RESULT_ROLES = {
    "date": _("Date"),
    "winner": _("Winner"),
    "loser": _("Loser"),
    "length": _("Length"),
    "event": _("Event"),
    "score": _("Both scores"),
    "winner_score": _("Winner’s score"),
    "loser_score": _("Loser’s score"),
    "player1": _("First player"),
    "player2": _("Second player"),
    "score1": _("First player’s score"),
    "score2": _("Second player’s score"),
}
_SIDES = "player{0} p{0} name{0} spieler{0} joueur{0} jugador{0} oyuncu{0} игрок{0} player{1} "
_SCORES = "score{0} points{0} pts{0} player{0}score p{0}score player{0}points scoreplayer{0} "
_SCORES += "punkte{0} score{1} {1}score points{1} player{1}score "
_HEADINGS = spellings(
    date="date matchdate dateplayed played playedon playedat datetime day timestamp datum fecha "
    "tarih дата data ημερομηνία 日付",
    winner="winner winnername winningplayer wonby won victor sieger gewinner gagnant ganador "
    "vainqueur kazanan победитель zwycięzca νικητής 勝者",
    loser="loser losername losingplayer lostby lost defeated looser verlierer perdant perdedor "
    "kaybeden проигравший przegrany ηττημένος 敗者",
    length="length matchlength len ml matchto playedto matchpoints points pts länge longueur "
    "uzunluk длина długość マッチ長",
    event="event eventname tournament tournamentname competition occasion turnier tournoi "
    "turnuva 大会",
    score="score finalscore matchscore scores result ergebnis résultat resultado skor счёт wynik "
    "スコア",
    winner_score="winnersscore winnerscore winnerspoints winnerpoints winnerpts winningscore",
    loser_score="losersscore loserscore loserspoints loserpoints loserpts losingscore",
    player1=_SIDES.format(1, "a") + "playerone firstplayer home white player name spieler",
    player2=_SIDES.format(2, "b") + "playertwo secondplayer away black opponent gegner",
    score1=_SCORES.format(1, "a") + "homescore whitescore playerscore for",
    score2=_SCORES.format(2, "b") + "awayscore blackscore opponentscore opponentsscore against",
)
_POINTS = {"score", "points", "pts", "punkte"}
_OUTCOMES = {
    **dict.fromkeys(["w", "win", "won"], 0),
    **dict.fromkeys(["l", "loss", "lost", "lose"], 1),
}
_MOST_NOTES = 5


@dataclass(frozen=True, slots=True)
class PastResult:
    row: int
    day: date
    winner: str
    loser: str
    length: int
    event: str
    score: tuple[int, int] | None = None
    """The winner's points first."""


def read_results(
    source: bytes | str,
    order: DateOrder | None = None,
    choices: Choices | None = None,
    length: int | None = None,
) -> Sheet[PastResult]:
    """`length` is that of every match for which the list gives none."""
    grids = read_grids(source)
    near = [*map(_paired_up, find_headers(grids, _HEADINGS))]
    headers = [header for header in near if not _missing(header, None)]
    known = headers[0] if headers else near[0] if near and len(near[0].columns) > 1 else None
    header = known or unknown_header(grids)
    header = header and _without_spares(header).with_choices(choices or {})
    if header and (missing := _missing(header, length)):
        text = _(
            "Row %(row)s: the header has no column called %(missing)s.",
            row=header.position + 1,
            missing=either(RESULT_ROLES[role] for role in missing),
        )
        raise UnclearColumns(text, header.described())
    if not (header and (rows := header.rows())):
        raise SheetError(
            _(
                "No results were found. The list needs a header row with columns called Date,"
                " Winner, Loser and Length (Event is optional), and a row for each match."
            )
        )
    sheet = Sheet[PastResult](notes=unread_sheets(headers), columns=header.described())
    if "length" not in header.columns and not length:
        sheet.notes.append(_("Each match’s length was taken to be its winner’s score."))
    reader = _Reader(header, day_reader(rows, "date", order), length)
    sheet.fill(rows, reader.read)
    sheet.notes.extend(reader.notes[:_MOST_NOTES])
    if more := len(reader.notes[_MOST_NOTES:]):
        sheet.notes.append(_("So are the scores of %(count)s more rows.", count=more))
    return sheet


def _paired_up(header: Header) -> Header:
    """Two columns headed alike, as in "Player, Score, Player, Score", go by their order."""
    plain, columns = [*map(plain_header, header.cells)], dict(header.columns)
    chosen: set[int] = set()

    def share(headings: set[str], roles: list[str]) -> None:
        twins = [i for i, each in enumerate(plain) if each in headings and plain.count(each) == 2]
        if len(twins) == 2 and all(columns.get(role, twins[0]) in twins for role in roles):
            for role in [role for role, index in columns.items() if index in twins]:
                del columns[role]
            columns.update(zip(roles, twins, strict=True))
            chosen.update(twins)

    share(set(_HEADINGS["player1"]), ["player1", "player2"])
    for pair, scores in (
        (("winner", "loser"), ["winner_score", "loser_score"]),
        (("player1", "player2"), ["score1", "score2"]),
    ):
        if set(pair) <= set(columns):
            share(_POINTS, scores if columns[pair[0]] < columns[pair[1]] else scores[::-1])
            break
    if "score2" in columns and "score1" not in columns and "score" in columns:
        columns["score1"] = columns.pop("score")
    return replace(header, columns=columns, chosen=frozenset(chosen))


def _without_spares(header: Header) -> Header:
    """Beside a winner and a loser, a column such as Name is not one of the players."""
    if not {"winner", "loser"} <= set(header.columns):
        return header
    spare = ("player1", "player2", "score1", "score2")
    return replace(header, columns={k: v for k, v in header.columns.items() if k not in spare})


def _missing(header: Header, length: int | None) -> list[str]:
    has = set(header.columns)
    scored = "score" in has or "winner_score" in has or {"score1", "score2"} <= has
    needed = ["date", "winner", "loser"]
    if {"player1", "player2"} <= has:
        needed = ["date"] if scored else ["date", "winner"]
    return [
        role for role in [*needed, *([] if scored or length else ["length"])] if role not in has
    ]


class _Reader:
    def __init__(self, header: Header, read_day: Callable[[str], date], length: int | None) -> None:
        self.read_day, self.length = read_day, length
        self.by_winner = {"winner", "loser"} <= set(header.columns)
        self.notes: list[str] = []

    def read(self, row: Row) -> PastResult:
        if not row["date"]:
            raise ValueError(_("%(what)s is missing", what=_("the date")))
        day = self.read_day(row["date"])
        length = cells.match_length(row["length"]) if row["length"] else self.length
        winner, loser, score = self._by_winner(row, length) if self.by_winner else _by_sides(row)
        if winner.casefold() == loser.casefold():
            raise ValueError(_("%(winner)s is both winner and loser", winner=winner))
        if not (length or score):
            raise ValueError(_("%(what)s is missing", what=_("the length")))
        length = length or cells.match_length(str(max(score or ())))
        if score and (score[0] <= score[1] or score[1] >= length):
            raise ValueError(
                _(
                    "%(winner)s cannot have won a match to %(length)s by %(score)s",
                    winner=winner,
                    length=length,
                    score=f"{score[0]}–{score[1]}",
                )
            )
        score = score and (min(score[0], length), score[1])
        return PastResult(row.number, day, winner, loser, length, row["event"], score)

    def _by_winner(self, row: Row, length: int | None) -> tuple[str, str, tuple[int, int] | None]:
        winner = person_name(row["winner"], _("the winner"))
        loser = person_name(row["loser"], _("the loser"))
        try:
            return winner, loser, _winners_score(row, length)
        except ValueError:
            if not length:
                raise
            # The result is clear without it. Excel, for one, turns 7-3 into a date.
            text = " ".join(
                filter(None, (row[n] for n in ("score", "winner_score", "loser_score")))
            )
            self.notes.append(
                _(
                    "Row %(row)s: “%(text)s” is no score, and is left out.",
                    row=row.number,
                    text=text,
                )
            )
            return winner, loser, None


def _winners_score(row: Row, length: int | None) -> tuple[int, int] | None:
    won, lost = cells.points(row["winner_score"]), cells.points(row["loser_score"])
    if lost is not None and (won is not None or length):
        return (length or 0) if won is None else won, lost
    if pair := cells.score(row["score"]):
        return max(pair), min(pair)
    return None


def _by_sides(row: Row) -> tuple[str, str, tuple[int, int] | None]:
    players = [
        person_name(row["player1"], _("the first player")),
        person_name(row["player2"], _("the second player")),
    ]
    side = _OUTCOMES.get(row["score"].casefold())
    first, second = cells.points(row["score1"]), cells.points(row["score2"])
    score = None if first is None or second is None else (first, second)
    score = score or (cells.score(row["score"]) if side is None else None)
    if not cells.is_blank(row["winner"]):
        sides = {"1": 0, "2": 1, "a": 0, "b": 1} | {name_key(n): i for i, n in enumerate(players)}
        if (side := sides.get(name_key(row["winner"]))) is None:
            raise ValueError(_("the winner “%(text)s” is neither player", text=row["winner"]))
        # Beside a named winner, one cell's score may well be written with the winner's first.
        if score and first is None:
            return players[side], players[1 - side], (max(score), min(score))
    if side is None:
        if score is None:
            raise ValueError(_("%(what)s is missing", what=_("a score")))
        if score[0] == score[1]:
            raise ValueError(_("the scores are level, so nobody won"))
        side = int(score[1] > score[0])
    return players[side], players[1 - side], score and (score[side], score[1 - side])
