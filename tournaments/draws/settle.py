"""The state of one fixture, given who sits in it."""

from .values import BYE, UNDECIDED, Fixture, Outcome, State


def settle(fixture: Fixture, outcome: Outcome | None, left: tuple[int, ...]) -> Fixture:
    """Fill in a new fixture's state, winner and loser. Whoever has left gives a walkover."""
    first, second = fixture.seats
    gone = [entrant for entrant in left if entrant in fixture.seats]
    if outcome and outcome.players == fixture.seats:
        fixture.state, fixture.outcome = outcome.state, outcome
        if outcome.winner is None:
            fixture.winner = fixture.loser = BYE
        else:
            fixture.winner = outcome.winner
            fixture.loser = second if outcome.winner == first else first
    elif UNDECIDED in fixture.seats:
        fixture.loser = BYE if BYE in fixture.seats or gone else UNDECIDED
    elif BYE in fixture.seats:
        fixture.state, fixture.loser = State.BYE, BYE
        fixture.winner = second if first is BYE else first
    elif gone:
        # If both have left, the later one had the walkover, and may have played on since.
        fixture.state, fixture.loser = State.FORFEIT, BYE
        fixture.winner = second if gone[0] == first else first
    else:
        fixture.state = State.READY
    return fixture
