"""An event played out on the pure draws, with entrants 1..n in seed order."""

from dataclasses import replace

from tournaments.draws import FORMATS, Field, Outcome, State


class Evening:
    def __init__(self, format_, size, **options):
        self.spec = FORMATS[format_](**options).at_the_start(size)
        self.field = Field(self.spec.seeds(range(1, size + 1)))
        self.outcomes = {}
        self.seed = "seed"
        self.refresh()

    def refresh(self, pair=True):
        self.layout = self.spec.lay_out(self.field, self.outcomes)
        self.outcomes = {f.key: f.outcome for f in self.layout.fixtures if f.outcome}
        if pair and self.layout.round_due:
            pairs = self.spec.next_round(self.field, self.layout, self.seed)
            self.field = replace(self.field, rounds=(*self.field.rounds, pairs))
            self.refresh()

    def __getitem__(self, key):
        return next(f for f in self.layout.fixtures if f.key == key)

    @property
    def ready(self):
        return [f for f in self.layout.fixtures if f.state == State.READY]

    @property
    def places(self):
        return {row.entrant: row.place for row in self.layout.standings}

    def row(self, entrant):
        return next(row for row in self.layout.standings if row.entrant == entrant)

    def record(self, fixture, winner, state=State.PLAYED, points=(0, 0)):
        self.outcomes[fixture.key] = Outcome(fixture.seats, winner, state, points)

    def beat(self, winner, loser, margin=0, state=State.PLAYED):
        unplayed = [f for f in self.layout.fixtures if not f.state.is_settled]
        fixture = next(f for f in unplayed if set(f.seats) == {winner, loser})
        self.record(
            fixture, winner, state, (margin, 0) if fixture.seats[0] == winner else (0, margin)
        )
        self.refresh()

    def leave(self, entrant, disqualified=False):
        barred = self.field.disqualified | ({entrant} if disqualified else set())
        self.field = replace(self.field, left=(*self.field.left, entrant), disqualified=barred)
        self.refresh()

    def play_round(self, choose=min, pair=True):
        for fixture in self.ready:
            self.record(fixture, choose(fixture.seats))
        self.refresh(pair)

    def finish(self, choose=min):
        while not self.layout.finished:
            assert self.ready, "the event is stuck"
            self.play_round(choose)
        return self

    def meetings(self):
        return [frozenset(f.seats) for f in self.layout.fixtures if f.state == State.PLAYED]
