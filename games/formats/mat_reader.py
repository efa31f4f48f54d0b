"""Reading `.mat` and its text dialects, which agree on words but not on columns."""

import re
from itertools import pairwise

from common.messages import message as _
from games.engine import BAR, OFF, InvalidPosition, Position

from .dates import date_in_remarks, readings
from .draft import Draft, DraftGame, Entry, Legs, MatchFileError, place
from .ids import has_id, xgid_position
from .record import Act
from .setups import refuse_position_file, refuse_set_up, variant_named

MAX_LINE = 1_000
MAX_LINES = 100_000
MAX_REMARKS = 100

# A lone entry that starts past this column is the right-hand player's.
_MIDDLE = 20

_TAG = re.compile(r';\s*\[\s*([A-Za-z][\w ]*?)\s+["“„](.*)["”“]\s*\]|;\s*\[(matchtitle)\s(.*)\]')
_LENGTH = re.compile(r"(\d{1,5})[ -]+points? +(?:(\w+gammon) )?match\b", re.IGNORECASE)
_UNLIMITED = re.compile(r"(?:money|unlimited) +(?:game|match|play|session)", re.IGNORECASE)
_SET_POSITION = re.compile(r";\s*Set Pos=([-a-pA-P]{26})")
_GAME = re.compile(r"game\s+(\d{1,6})", re.IGNORECASE)
_SCORES = re.compile(r"(.*?):\s*(\d{1,6})(?:\s(.*))?:\s*(\d{1,6})")
_MOVE_NUMBER = re.compile(r"(?<!\S)[\d*]{1,4}\)")
_ENTRY = re.compile(
    r"""(?<![\w/;])(?:
        (?P<dice>\d\d):
      | (?P<word>doubles|redoubles|beavers|raccoons|takes|accepts|drops|passes|rejects
                |wins|losses|loses|resign(?:s|ed)?)\b
    )""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
# GNU Backgammon ends no line after a roll that was not played.
_LEFT_ROLLS_AND_WINS = re.compile(r" {5}\d\d: {7}Wins")
_SNOWIE = re.compile(r"illegal play\s*\(([^;]*;.*;[^;)]*)\)", re.IGNORECASE)
_POINT = r"(?:bar|off|\d\d?(?!\d))"
_CHAIN = re.compile(rf"[\s,]*({_POINT}(?:\*?/{_POINT})+)\*?(?:\(([1-4])\)\*?)?[\s,!?]*", re.ASCII)
_NO_PLAY = re.compile(r"|can(?:not|'t) move|no move|\?+")
_CUBE_ACTS = {
    "doubles": Act.DOUBLE,
    "redoubles": Act.DOUBLE,
    "beavers": Act.BEAVER,
    "raccoons": Act.RACCOON,
    "takes": Act.TAKE,
    "accepts": Act.TAKE,
    "drops": Act.PASS,
    "passes": Act.PASS,
    "rejects": Act.PASS,
}


def read_mat(text: str) -> Draft:
    lines = re.split(r"\r*\n|\r", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise MatchFileError(
            _("A match file may have up to %(limit)s lines.", limit=f"{MAX_LINES:,}")
        )
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        reader.read(number, line)
    return reader.finish()


class _Reader:
    def __init__(self) -> None:
        self.draft = Draft()
        self.tags: dict[str, str] = {}
        self.length: int | None = None
        self.line = 0
        self.game_number = 0
        self.swapped = False
        self.second_match = 0
        self.remarks: list[str] = []
        self.stated: Position | None = None
        self.resigning = False

    @property
    def where(self) -> str:
        return place(len(self.draft.games), self.line)

    def read(self, number: int, line: str) -> None:
        self.line = number
        text = line.strip(" \t")
        games = self.draft.games
        if not games and text and len(self.remarks) < MAX_REMARKS:
            self.remarks.append(text[:MAX_LINE])
        if not text or (text[0] in ";#" and not self._is_score_line(text)):
            self._read_comment(text[:MAX_LINE])
        elif len(line) > MAX_LINE:
            if games:
                raise MatchFileError(
                    _("%(where)s: the line is too long to be part of a match.", where=self.where)
                )
        elif game := _GAME.fullmatch(text):
            self._start_game(int(game[1]))
        elif not games:
            self._read_length(text)
        elif games[-1].score is None:
            self._read_scores(text)
        elif _LENGTH.match(text):
            self.second_match = number
        else:
            self._read_entries(line.expandtabs())

    def finish(self) -> Draft:
        draft, tags = self.draft, self.tags
        if not draft.games:
            if any(map(has_id, self.remarks)):
                refuse_position_file()
            raise MatchFileError(
                _(
                    "This is not a match file: it has no line like “Game 1”. The formats read are"
                    " .mat and .txt, GNU Backgammon’s .sgf, .xg and .bgf."
                )
            )
        if self.length is None:
            raise MatchFileError(_("No line like “7 point match” comes before the first game."))
        draft.variant = variant_named(tags.get("variation", ""), tags.get("variant", ""))
        draft.length = self.length
        draft.cube = tags.get("cubelimit") != "1"
        draft.crawford = tags.get("crawford", "").lower() != "off"
        draft.jacoby = tags["jacoby"].lower() == "on" if "jacoby" in tags else None
        draft.beavers = tags.get("beaver", "").lower() == "on"
        draft.event = tags.get("event") or tags.get("matchtitle", "")
        draft.site = tags.get("site", "")
        draft.date = self._date()
        draft.match_id = tags.get("match id", "")
        if not draft.length:
            _find_automatic_doubles(draft.games, tags.get("first cubes", "").split())
        return draft

    def _date(self) -> str:
        tagged = (self.tags.get(name, "") for name in ("eventdate", "event date", "date"))
        untagged = [line for line in self.remarks if not _TAG.match(line)]
        titles = [self.tags.get(name, "") for name in ("event", "matchtitle")]
        return next(filter(readings, tagged), "") or date_in_remarks(untagged + titles)

    def _read_comment(self, text: str) -> None:
        if tag := _TAG.match(text):
            self.tags.setdefault((tag[1] or tag[3]).lower(), (tag[2] or tag[4] or "").strip())
        elif board := _SET_POSITION.match(text):
            try:
                self.stated = xgid_position(board[1])
            except InvalidPosition:
                refuse_set_up(self.where)

    def _read_length(self, text: str) -> None:
        """The line of its own counts, and a banner's mention only for want of one."""
        if (length := _LENGTH.search(text)) and (self.length is None or not length.start()):
            self.length = int(length[1])
            if length[2]:
                self.tags["variant"] = length[2]
        elif self.length is None and _UNLIMITED.match(text):
            self.length = 0

    def _add(self, entry: Entry) -> None:
        game = self.draft.games[-1]
        if self.resigning and entry.act is not Act.TAKE and game.points is None:
            game.winner = game.result_line = None  # The resignation was declined.
        if not (self.resigning and entry.act in (Act.TAKE, Act.PASS)):
            entry.stated, self.stated = self.stated, None
            self.draft.add(entry)
        self.resigning = False

    def _is_score_line(self, text: str) -> bool:
        """A name may start with a comment's mark."""
        games = self.draft.games
        expected = bool(games) and games[-1].score is None
        return expected and len(text) < MAX_LINE and bool(_SCORES.fullmatch(text))

    def _start_game(self, number: int) -> None:
        if self.second_match and number == 1:
            raise MatchFileError(
                _(
                    "Line %(line)s starts a second match. Give each a file of its own.",
                    line=self.second_match,
                )
            )
        self.draft.add_game(DraftGame(self.line))
        self.resigning = False
        if self.game_number and number != self.game_number + 1:
            self.draft.warnings.append(
                _(
                    "%(where)s: game number %(number)s follows %(last)s.",
                    where=self.where,
                    number=number,
                    last=self.game_number,
                )
            )
        self.game_number = number

    def _read_scores(self, text: str) -> None:
        found = _SCORES.fullmatch(text)
        if not found:
            raise MatchFileError(
                _(
                    "%(where)s: expected names and scores, like “Ann : 0   Bob : 2”.",
                    where=self.where,
                )
            )
        # Some servers write a rating after the name.
        left, right = (re.sub(r",\d+(\.\d+)?$", "", (found[i] or "").strip()) for i in (1, 3))
        if len(self.draft.games) == 1:
            self.draft.players = (left, right)
        self.swapped = left != right and (right, left) == self.draft.players
        first, second = int(found[2]), int(found[4])
        self.draft.games[-1].score = (second, first) if self.swapped else (first, second)

    def _read_entries(self, line: str) -> None:
        # Blank out what is not an entry, keeping the columns. A Snowie position holds names.
        masked = _SNOWIE.sub(lambda found: "_" * len(found[0]), line)
        masked = _MOVE_NUMBER.sub(lambda found: " " * len(found[0]), masked)
        line = "".join(new if new == " " else old for old, new in zip(line, masked, strict=True))
        starts = list(_ENTRY.finditer(masked.replace("and wins the", "and gets the")))
        if len(starts) == 3 and starts[1][0].lower() == "losses":
            # Galaxy writes a whole second row, "Losses" and "Wins", after a lone play.
            self._read_entries(line[: starts[1].start()])
            self._read_entries(line[starts[1].start() :])
            return
        if len(starts) == 3 and starts[2][0].lower() == "wins":
            # GNU Backgammon can put the result after a full row.
            self._read_entries(line[: starts[2].start()])
            column = int(bool(starts[1]["dice"]))
            self._read_word(column ^ self.swapped, "wins", line[starts[2].end() :])
            return
        lead = masked[: starts[0].start()] if starts else masked
        if lead.strip() or len(starts) > 2:
            game = self.draft.games[-1]
            if game.points is not None and not re.search(r"\d\d:|\d/\d", masked):
                return  # A remark between games.
            raise MatchFileError(
                _("%(where)s: cannot read “%(text)s”.", where=self.where, text=line.strip()[:60])
            )
        both_columns = len(starts) == 2 and not _LEFT_ROLLS_AND_WINS.match(masked)
        for index, start in enumerate(starts):
            column = index if both_columns else int(start.start() > _MIDDLE)
            end = starts[1].start() if index + 1 < len(starts) else len(line)
            rest = line[start.end() : end].strip()
            if start["dice"]:
                self._read_roll(column ^ self.swapped, start["dice"], rest)
            else:
                self._read_word(column ^ self.swapped, start["word"].lower(), rest)

    def _read_word(self, seat: int, word: str, rest: str) -> None:
        game = self.draft.games[-1]
        digits = re.search(r"\d{1,6}", rest)
        number = int(digits[0]) if digits else None
        if word in _CUBE_ACTS:
            self._add(Entry(_CUBE_ACTS[word], seat, self.line, cube=number))
        elif word == "wins":
            if not number:
                return  # It says nothing that the board or the next score line will not.
            if game.points is not None and (game.winner, game.points) != (seat, number):
                self.draft.warnings.append(
                    _("%(where)s: the game has two different results.", where=self.where)
                )
            game.winner, game.points, game.result_line = seat, number, self.line
        elif game.points is None:
            game.winner, game.points, game.result_line = 1 - seat, number, self.line
            entries = game.entries
            doubled = entries and entries[-1].act in (Act.DOUBLE, Act.BEAVER, Act.RACCOON)
            self.resigning = word.startswith("resign") and not doubled

    def _read_roll(self, seat: int, dice: str, text: str) -> None:
        if dice == "00" and _NO_PLAY.fullmatch(text.lower()):
            return  # Backgammon Studio's mark for a player who resigned without rolling.
        entry = Entry(Act.PLAY, seat, self.line, (int(dice[0]), int(dice[1])))
        if snowie := _SNOWIE.match(text):
            entry.result = self._snowie_position(snowie[1])
            entry.marked_illegal = True
        elif text.lower().startswith("illegal play"):
            entry.marked_illegal = True
        elif not _NO_PLAY.fullmatch(text.lower()):
            entry.legs = [leg for leg in self._legs(text) if leg != (OFF, OFF)]
        self._add(entry)

    def _legs(self, text: str) -> Legs:
        """Unlike a live play, one in a file may run backwards."""
        legs: Legs = []
        rest = text.lower()
        while rest:
            chain = _CHAIN.match(rest)
            names = re.findall(_POINT, chain[1]) if chain else []
            points = [int({"bar": BAR, "off": OFF}.get(name, name)) for name in names]
            if not chain or max(points) > BAR or len(legs) > 8:
                raise MatchFileError(
                    _(
                        "%(where)s: cannot read the play “%(text)s”.",
                        where=self.where,
                        text=text[:60],
                    )
                )
            legs += list(pairwise(points)) * int(chain[2] or 1)
            rest = rest[chain.end() :]
        return legs

    def _snowie_position(self, text: str) -> Position | None:
        """Its points are seen by the opponent."""
        try:
            my_bar, *points, their_bar = (int(count) for count in text.split(";")[12:38])
            theirs = [*(max(count, 0) for count in points), abs(their_bar)]
            mine = [*(max(-count, 0) for count in reversed(points)), abs(my_bar)]
            return Position((15 - sum(mine), *mine), (15 - sum(theirs), *theirs))
        except ValueError:
            return None


def _find_automatic_doubles(games: list[DraftGame], tagged: list[str]) -> None:
    """The format has no word for them, so they show only in our own tag or in the numbers."""
    for game, cube in zip(games, tagged, strict=False):
        game.cube = int(cube) if re.fullmatch(r"[0-9]{1,6}", cube) else 1
    if tagged:
        return
    for game, following in zip(games, (*games[1:], None), strict=True):
        if not (game.score and game.points and game.winner is not None):
            continue
        doubles = [entry for entry in game.entries if entry.cube]
        after = following.score if following else None
        gain = after[game.winner] - game.score[game.winner] if after else 0
        if after and gain in (2 * game.points, 4 * game.points, 8 * game.points):
            # GNU Backgammon writes the game as if there were none, and only the score has them.
            game.cube, game.points = gain // game.points, gain
            for entry in doubles:
                entry.cube = None
        elif doubles and (first := doubles[0].cube) in (4, 8, 16):
            taken = any(entry.act is Act.TAKE for entry in game.entries)
            if game.points % (first if taken else first // 2) == 0:
                game.cube = first // 2
