"""A conceded match, as other programs can count it.

They know only resignations, each of a backgammon at most. A concession worth more is written as
that backgammon and then as games with no moves, and is read back as one game.
"""

from dataclasses import replace

from games.engine import How

from .record import GameRecord, MatchRecord

_MOST = 3


def as_resignations(record: MatchRecord) -> tuple[GameRecord, ...]:
    if not record.games or not record.length or record.winner is None:
        return record.games
    *games, last = record.games
    if last.how is not How.CONCEDED:
        return record.games
    games.append(replace(last, value=min(last.value, _MOST * last.cube.value)))
    while (score := record.score_after(games[-1])) != record.score:
        match_point = record.length - 1
        crawford = match_point in score and match_point not in games[-1].score
        value = min(record.length - score[record.winner], _MOST)
        games.append(GameRecord(score, crawford, (), record.winner, value, How.RESIGNED))
    return tuple(games)


def as_concession(record: MatchRecord) -> MatchRecord:
    """Undoes `as_resignations`."""
    if not record.length or record.winner is None:
        return record
    index = max((index for index, game in enumerate(record.games) if game.steps), default=0)
    game = record.games[index]
    if game is record.games[-1] or game.how is not How.RESIGNED:
        return record
    whole = replace(game, value=record.length - game.score[record.winner], how=How.CONCEDED)
    joined = replace(record, games=(*record.games[:index], whole))
    return joined if as_resignations(joined) == record.games else record
