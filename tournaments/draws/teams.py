"""A match between teams: its boards, and the result that they add up to."""

from collections.abc import Sequence
from dataclasses import replace

from .settle import settle
from .standings import places, records
from .values import BYE, Fixture, Outcome, Standing, State

WIN_MARKS, DRAW_MARKS = 2, 1


def board_key(match_key: str, number: int) -> str:
    return f"{match_key}/{number}"


def match_key(board_key: str) -> str:
    return board_key.rpartition("/")[0]


def settle_board(board: Fixture, outcome: Outcome | None) -> Fixture:
    """An empty seat forfeits that board alone."""
    settle(board, outcome, ())
    if board.state == State.BYE:
        board.state = State.FORFEIT
    return board


def boards_won(boards: Sequence[Fixture]) -> tuple[int, int]:
    sides = [board.seats.index(board.winner) for board in boards if isinstance(board.winner, int)]
    return sides.count(0), sides.count(1)


def is_level(boards: Sequence[Fixture]) -> bool:
    """Whether all are over, and each team has won as many, and at least one."""
    first, second = boards_won(boards)
    return first == second > 0 and all(board.state.is_settled for board in boards)


def team_outcome(
    teams: tuple[int, int], boards: Sequence[Fixture], size: int, *, needs_winner: bool
) -> Outcome | None:
    """None until every board is over. A board after the first `size` is the captains' play-off."""
    deciding, points = boards[:size], boards_won(boards[:size])
    if is_level(deciding):
        if not needs_winner:
            return Outcome(teams, None, State.PLAYED, points, (DRAW_MARKS, DRAW_MARKS))
        if len(boards) == size:
            return None
        deciding = boards
    states = {board.state for board in deciding}
    if not states or not all(state.is_settled for state in states):
        return None
    first, second = boards_won(deciding)
    if first == second:
        return Outcome(teams, None, State.VOID if states == {State.VOID} else State.FORFEIT, points)
    state = State.PLAYED if State.PLAYED in states else State.FORFEIT
    return Outcome(teams, teams[second > first], state, points)


def as_the_match_allows(match: Fixture, boards: Sequence[Fixture], size: int) -> list[Fixture]:
    """A board that is still to play is void once its match is decided, and waits while that does.

    A correction can leave a play-off waiting for an earlier board.
    """
    found = []
    for board in boards:
        is_early = board.board > size and not is_level(boards[:size])
        if board.state == State.READY and match.state.is_settled:
            board = replace(board, state=State.VOID, winner=BYE, loser=BYE)
        elif board.state == State.READY and (match.state == State.PENDING or is_early):
            board = replace(board, state=State.PENDING)
        found.append(board)
    return found


def individual_table(boards: Sequence[Fixture]) -> list[Standing]:
    """By boards won and then by fewest lost, counting only those that were played."""
    played = [board for board in boards if board.state == State.PLAYED]
    record = records(dict.fromkeys(each for board in played for each in board.players), played)
    order = places({entrant: (-own.wins, own.losses) for entrant, own in record.items()})
    return [
        Standing(entrant, place, own.wins, own.losses, score=own.wins, played=own.played)
        for entrant, place in order
        for own in [record[entrant]]
    ]
