"""Playing a draft through by the rules, to get a record that can be trusted."""

import unicodedata
from dataclasses import replace
from typing import NoReturn

from common.messages import message as _
from common.messages import message_of
from common.text import visible_text
from games.engine import Cube, How, Position, level_of_win
from games.engine.plays import can_move
from games.engine.scoring import MAX_CUBE

from .concessions import as_concession
from .dates import certain_date, written_date
from .draft import Draft, DraftGame, Entry, MatchFileError, place
from .plays import ImpossiblePlay, is_traceable, resolve
from .record import Act, GameRecord, MatchRecord, Step, high_first
from .setups import refuse_set_up, variant_of

MAX_LENGTH = 99
MAX_WARNINGS = 50

_ANSWERS = {
    Act.TAKE: _("a take"),
    Act.PASS: _("a pass"),
    Act.BEAVER: _("a beaver"),
    Act.RACCOON: _("a raccoon"),
}


def replay(draft: Draft) -> MatchRecord:
    if not 0 <= draft.length <= MAX_LENGTH:
        raise MatchFileError(_("A match cannot be %(length)s points long.", length=draft.length))
    if not draft.games:
        raise MatchFileError(_("The file holds no game."))
    variant = variant_of(draft)
    games: list[GameRecord] = []
    for number in range(1, len(draft.games) + 1):
        games.append(_Game(draft, variant.opening, number, games).play())
    if not any(game.winner is not None or any(s.result for s in game.steps) for game in games):
        raise MatchFileError(_("The file holds no play and no result, so it is not a match."))
    warnings = draft.warnings[:MAX_WARNINGS]
    if len(draft.warnings) > MAX_WARNINGS:
        warnings.append(
            _("There are %(count)s more warnings.", count=len(draft.warnings) - MAX_WARNINGS)
        )
    acts = {step.act for game in games for step in game.steps}
    cube = draft.cube or Act.DOUBLE in acts
    unlimited = cube and not draft.length
    left, right = (_tidy(name, 60) for name in draft.players)
    record = MatchRecord(
        (left, right),
        draft.length,
        tuple(games),
        cube=cube,
        jacoby=unlimited and bool(draft.jacoby),
        beavers=unlimited and (draft.beavers or Act.BEAVER in acts),
        event=_tidy(draft.event, 120),
        site=_tidy(draft.site, 120),
        date=certain_date(draft.date),
        written_date=written_date(draft.date),
        match_id=_tidy(draft.match_id, 40),
        warnings=tuple(warnings),
        variant=variant.key,
    )
    return as_concession(record)


def _tidy(text: str, longest: int) -> str:
    return visible_text(unicodedata.normalize("NFC", text[: longest * 2]))[:longest].strip()


class _Game:
    def __init__(self, draft: Draft, opening: Position, number: int, earlier: list[GameRecord]):
        self.draft = draft
        self.opening = opening
        self.number = number
        self.written: DraftGame = draft.games[number - 1]
        self.following = draft.games[number] if number < len(draft.games) else None
        self.steps: list[Step] = []
        self.score = self._starting_score(earlier)
        self.crawford = self._is_crawford(earlier)

    def play(self) -> GameRecord:
        entries = self.written.entries
        if not 1 <= self.written.cube <= MAX_CUBE or self.written.cube.bit_count() > 1:
            self._fail(
                self.written.line, _("the cube cannot start on %(cube)s.", cube=self.written.cube)
            )
        if self.written.opening not in (None, self.opening):
            refuse_set_up(place(self.number, self.written.line))
        for entry in entries:
            # DailyGammon sets a variant's checkers out with an opening "Illegal play".
            if not self.steps and entry.marked_illegal and entry.result == self.opening:
                continue
            self._check_set_up(entry)
            if self._outcome():
                # Some programs roll for the loser before they notice that the game is over.
                if entry.act is Act.PLAY and not entry.legs and entry is entries[-1]:
                    break
                self._fail(entry.line, _("play goes on after the game has ended."))
            if entry.marked_illegal and not is_traceable(self._position(entry.seat), entry):
                self._warn(
                    entry.line,
                    _(
                        "an illegal play is marked but not clearly written down, so the rest of "
                        "the game is left out."
                    ),
                )
                break
            if entry.act is Act.PLAY:
                self._roll(entry, last=entry is entries[-1])
            else:
                self._cube_action(entry)
        winner, value, how = self._result()
        return GameRecord(self.score, self.crawford, tuple(self.steps), winner, value, how)

    def _check_set_up(self, entry: Entry) -> None:
        where = place(self.number, entry.line)
        if entry.stated and entry.stated not in map(self._position, (0, 1)):
            refuse_set_up(where)
        if not self.steps and entry.result and not is_traceable(self.opening, entry):
            refuse_set_up(where)

    def _warn(self, line: int | None, message: str) -> None:
        self.draft.warnings.append(
            _("%(where)s: %(message)s", where=place(self.number, line), message=message)
        )

    def _fail(self, line: int | None, message: str) -> NoReturn:
        raise MatchFileError(
            _("%(where)s: %(message)s", where=place(self.number, line), message=message)
        )

    def _starting_score(self, earlier: list[GameRecord]) -> tuple[int, int]:
        score, line = self.written.score, self.written.line
        if score is None or min(score) < 0:
            self._fail(line, _("the game has no score."))
        shown = f"{score[0]}–{score[1]}"
        if 0 < self.draft.length <= max(score):
            self._fail(
                line,
                _("the game starts at %(shown)s, when the match is already over.", shown=shown),
            )
        if earlier:
            last = earlier[-1]
            left, right = (last.score[s] + last.value * (s == last.winner) for s in (0, 1))
            if (left, right) != score:
                self._warn(
                    line,
                    _(
                        "the score is %(shown)s, but the games add up to %(left)s–%(right)s.",
                        shown=shown,
                        left=left,
                        right=right,
                    ),
                )
        return score

    def _is_crawford(self, earlier: list[GameRecord]) -> bool:
        match_point = self.draft.length - 1
        if not self.draft.crawford or match_point < 1 or match_point not in self.score:
            return False
        if earlier:
            return match_point not in earlier[-1].score
        # A resumed match does not say whether its Crawford game has been played.
        doubled = any(entry.act is Act.DOUBLE for entry in self.written.entries)
        return not doubled and self.score[0] != self.score[1]

    @property
    def _cube(self) -> Cube:
        return self.steps[-1].cube_after if self.steps else Cube(self.written.cube)

    def _position(self, seat: int) -> Position:
        if not self.steps:
            return self.opening
        last = self.steps[-1]
        position = last.result or last.position
        return position if last.seat == seat else position.flipped()

    def _roll(self, entry: Entry, *, last: bool) -> None:
        if not entry.dice or not all(1 <= die <= 6 for die in entry.dice):
            self._fail(entry.line, _("each die must show from 1 to 6."))
        if self.steps and self.steps[-1].act is Act.DOUBLE:
            self._warn(entry.line, _("the double has no answer, and is read as taken."))
            self._add(Act.TAKE, 1 - self.steps[-1].seat)
        self._check_turn(entry)
        dice, position = high_first(entry.dice), self._position(entry.seat)
        step = Step(Act.ROLL, entry.seat, position, self._cube, dice)
        unplayed = not entry.legs and entry.result in (None, position)
        if last and unplayed and not self.steps and dice[0] == dice[1]:
            return  # No game opens with a double: it stands in for a game with no moves.
        if not (last and unplayed and can_move(position, dice)):
            step = replace(step, act=Act.PLAY, result=position)
            if not unplayed or can_move(position, dice):
                try:
                    play, legal, remark = resolve(position, dice, entry)
                except ImpossiblePlay as error:
                    self._fail(entry.line, message_of(error))
                if remark:
                    self._warn(entry.line, remark)
                step = replace(step, moves=play.moves, result=play.result, legal=legal)
        self.steps.append(step)

    def _check_turn(self, entry: Entry) -> None:
        """Transcribers leave out the turns of a player who is shut out on the bar."""
        mover = next((step.seat for step in reversed(self.steps) if step.dice), None)
        if mover == entry.seat and (not self.steps or self.steps[-1].dice):
            skipped = self._position(1 - entry.seat)
            if any(can_move(skipped, (die, die)) for die in range(1, 7)):
                self._warn(entry.line, _("the opponent’s turn before this one is missing."))

    def _add(self, act: Act, seat: int, *, legal: bool = True) -> None:
        self.steps.append(Step(act, seat, self._position(seat), self._cube, legal=legal))

    def _cube_action(self, entry: Entry) -> None:
        seat, line, cube = entry.seat, entry.line, self._cube
        asked = self.steps[-1].act if self.steps and self.steps[-1].seat != seat else None
        match entry.act, asked:
            case Act.TAKE | Act.PASS, Act.DOUBLE:
                self._add(entry.act, seat)
            case Act.DOUBLE | Act.BEAVER, Act.DOUBLE:
                self._add(Act.BEAVER, seat)
            case Act.DOUBLE | Act.BEAVER | Act.RACCOON, Act.BEAVER | Act.RACCOON:
                self._add(Act.RACCOON, seat)
            case Act.TAKE, Act.BEAVER | Act.RACCOON:
                pass
            case Act.PASS, Act.BEAVER | Act.RACCOON:
                self.steps.append(
                    Step(Act.PASS, seat, self._position(seat), Cube(cube.value // 2, cube.owner))
                )
            case Act.DOUBLE, _:
                self._double(entry)
            case _:
                self._fail(
                    line,
                    _("%(answer)s comes with no double before it.", answer=_ANSWERS[entry.act]),
                )
        if self._cube.value > MAX_CUBE:
            self._fail(line, _("the cube goes past %(limit)s.", limit=MAX_CUBE))
        if self.draft.length and self.steps[-1].act is Act.BEAVER and entry.act is not Act.TAKE:
            self._warn(line, _("a beaver is not allowed in a match, and is kept as it stood."))

    def _double(self, entry: Entry) -> None:
        cube, fault = self._cube, None
        if self.steps and self.steps[-1].act is Act.DOUBLE:
            self._fail(entry.line, _("the player doubles twice with no answer between."))
        if not self.steps:
            fault = _("the player doubles before the opening roll, which is kept as it stood.")
        elif self.crawford:
            fault = _("the player doubles in the Crawford game, which is kept as it stood.")
        elif cube.owner == 1 - entry.seat:
            fault = _("the player doubles without owning the cube, which is kept as it stood.")
        if fault:
            self._warn(entry.line, fault)
        else:
            self._check_turn(entry)
        if entry.cube not in (None, cube.value * 2):
            self._warn(
                entry.line,
                _(
                    "the cube goes to %(value)s, not %(written)s.",
                    value=cube.value * 2,
                    written=entry.cube,
                ),
            )
        self._add(Act.DOUBLE, entry.seat, legal=not fault)

    def _outcome(self) -> tuple[int, int, How] | None:
        """The winner, the points and the manner, if the board has decided the game."""
        last = self.steps[-1] if self.steps else None
        if last and last.act is Act.PASS:
            return 1 - last.seat, last.cube.value, How.PASS
        if last and last.result and last.result.is_won:
            factor = 1 if self._jacoby else level_of_win(last.result).factor
            return last.seat, last.cube.value * factor, How.PLAYED
        return None

    @property
    def _jacoby(self) -> bool:
        return bool(self.draft.jacoby) and not self.draft.length and self._cube.owner is None

    def _result(self) -> tuple[int | None, int, How | None]:
        winner, points = self.written.winner, self.written.points
        if points is None and self.written.resigned:
            points = self._cube.value * (1 if self._jacoby else self.written.resigned)
        line = self.written.result_line or self._last_line
        board, gained = self._outcome(), self._gain_by_next_score()
        if winner is None or points is None:
            known = gained or board
            if not known or (winner is not None and winner != known[0]):
                self._warn(line, _("the game has no result, so it adds nothing to the score."))
                return None, 0, None
            if not (gained and board and gained == board[:2]):
                self._warn(line, _("no result is written, so it is worked out from the rest."))
            winner, points = known[0], known[1]
        if points < 1:
            self._fail(line, _("a game cannot be won for no points."))
        if board is None:
            points = self._without_unanswered_double(points, gained)
            if gained and gained[0] != winner and gained[1] == points:
                self._warn(line, _("the result is in the loser’s column."))
                winner = gained[0]
            return winner, points, self._resignation(winner, points, line)
        if winner != board[0]:
            if gained and gained[0] == board[0]:
                self._warn(line, _("the result is in the loser’s column."))
                winner = board[0]
            else:
                self._warn(line, _("the game is given to the player who lost it on the board."))
        if points != board[1] and not self._both_win_the_match(winner, points, board[1]):
            if self.draft.jacoby is None and not self.draft.length and self._fits_jacoby(points):
                self.draft.jacoby = True
            else:
                self._warn(
                    line,
                    _(
                        "the result is %(points)s, but the board makes it %(board)s.",
                        points=points,
                        board=board[1],
                    ),
                )
        return winner, points, board[2]

    def _without_unanswered_double(self, points: int, gained: tuple[int, int] | None) -> int:
        """GNU Backgammon's `.mat`, unlike its score, counts a double that met a resignation."""
        if not self.steps or self.steps[-1].act is not Act.DOUBLE:
            return points
        cube = self._cube.value
        doubled = 2 * gained[1] == points if gained else points in (4 * cube, 6 * cube)
        return points // 2 if doubled else points

    @property
    def _play_stops(self) -> bool:
        """Whether a game with no moves follows, as after a concession."""
        entries = self.following.entries if self.following else None
        return entries is not None and not any(entry.legs or entry.result for entry in entries)

    def _fits_jacoby(self, points: int) -> bool:
        return points == self._cube.value and self._cube.owner is None

    @property
    def _last_line(self) -> int | None:
        return self.written.entries[-1].line if self.written.entries else self.written.line

    def _gain_by_next_score(self) -> tuple[int, int] | None:
        after = self.following.score if self.following else None
        gains = [after[seat] - self.score[seat] for seat in (0, 1)] if after else [0, 0]
        return (gains.index(max(gains)), max(gains)) if min(gains) == 0 < max(gains) else None

    def _both_win_the_match(self, winner: int, *values: int) -> bool:
        return 0 < self.draft.length <= self.score[winner] + min(values)

    def _resignation(self, winner: int, points: int, line: int | None) -> How:
        cube = self._cube.value
        if self._both_win_the_match(winner, points):
            if points > max(3 * cube, self.draft.length + cube):
                self._warn(
                    line,
                    _(
                        "%(points)s points cannot be won with the cube on %(cube)s.",
                        points=points,
                        cube=cube,
                    ),
                )
            return How.RESIGNED if points in (cube, 2 * cube, 3 * cube) else How.CONCEDED
        if points not in (cube, 2 * cube, 3 * cube):
            self._warn(
                line,
                _(
                    "%(points)s points cannot be resigned with the cube on %(cube)s.",
                    points=points,
                    cube=cube,
                ),
            )
        elif points > cube and self._position(winner).theirs[0] and not self._play_stops:
            self._warn(line, _("a gammon is resigned by a player who has borne a checker off."))
        return How.RESIGNED
