"""Whether each match is what its log says."""

from collections.abc import Iterator

from common.database import snapshot
from games import services
from games.dice import dice_of, rolls_of
from games.engine import CommittedDice, Phase, RuleError
from games.models import Match, Transcript
from games.transcripts import logged_events


def disagreements() -> Iterator[str]:
    logged = Match.objects.exclude(source=Match.Source.IMPORTED)
    for match_id in list(logged.values_list("id", flat=True)):
        with snapshot():
            faults = list(_faults(Match.objects.with_players().get(pk=match_id)))
        yield from (f"Match {match_id}: {fault}." for fault in faults)


def _faults(match: Match) -> Iterator[str]:
    if list(match.log.values_list("sequence", flat=True)) != list(range(1, match.sequence + 1)):
        yield "its log has gaps"
    try:
        if services.replay(match) != match.state:
            yield "its log leads to another state than the one stored"
    except (RuleError, LookupError) as error:
        yield f"its log cannot be replayed ({error})"
    played = [event.result for event in logged_events(match) if event.result]
    transcribed = Transcript.objects.filter(match=match).exists()
    if not transcribed and played != [game.result for game in match.games.all()]:
        yield "its scoresheet differs from its log"
    if match.commitment and not _dice_hold(match):
        yield "its rolls do not follow from its commitment and seeds"
    results = list(match.results.order_by("revision"))
    if bool(results) != (match.state.phase is Phase.FINISHED):
        yield "it has a result without an ending, or an ending without a result"
    elif results:
        seat = match.state.winner
        if results[0].winner_id != (None if seat is None else match.players[seat].pk):
            yield "its first result names another winner than its log"
        if match.result != results[-1]:
            yield "its result is not the latest revision"


def _dice_hold(match: Match) -> bool:
    dice = dice_of(match)
    if match.server_seed:
        dice = CommittedDice(bytes.fromhex(match.server_seed), dice.player_seeds)
    rolls = rolls_of(match)
    return dice.commitment == match.commitment and rolls == list(map(dice.roll, range(len(rolls))))
