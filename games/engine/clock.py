"""A simple-delay clock. Times are seconds, and `now` is always passed in."""

from dataclasses import dataclass, replace

# Added to a game's first decision, so that both players can see how the last game ended.
BETWEEN_GAMES = 6.0


@dataclass(frozen=True, slots=True)
class TimeControl:
    """`delay` seconds free for each decision, then one `reserve` for the whole match."""

    reserve: float
    delay: float


# What a match "without a clock" runs on, unseen, so that none can hang for ever.
IDLE_LIMIT = TimeControl(reserve=0, delay=7 * 24 * 3600)


@dataclass(frozen=True, slots=True)
class Clock:
    """Both reserves and the running player's free time, as they stood at `since`."""

    delay: float
    reserves: tuple[float, float]
    running: int | None = None
    since: float = 0.0
    delay_left: float = 0.0

    @classmethod
    def set_to(cls, control: TimeControl) -> "Clock":
        return cls(control.delay, (control.reserve, control.reserve))

    @property
    def deadline(self) -> float | None:
        if self.running is None:
            return None
        return self.since + self.delay_left + self.reserves[self.running]

    def at(self, now: float) -> "Clock":
        """The clock as it reads at `now`."""
        if self.running is None:
            return self
        spent = max(0.0, now - self.since)
        free = min(spent, self.delay_left)
        reserves = self._reserves_with(self.running, free - spent)
        return Clock(self.delay, reserves, self.running, now, self.delay_left - free)

    def handed_to(self, seat: int, now: float, delay: float | None = None) -> "Clock":
        """Start a player's clock, with a fresh delay unless one is given."""
        delay_left = self.delay if delay is None else delay
        return Clock(self.delay, self.at(now).reserves, seat, now, delay_left)

    def stopped(self, now: float) -> "Clock":
        return replace(self.at(now), running=None)

    def with_added(self, seat: int, seconds: float) -> "Clock":
        return replace(self, reserves=self._reserves_with(seat, seconds))

    def forgiving(self, start: float, now: float) -> "Clock":
        """Charge nothing from `start` until `now`. Doing so twice gives nothing more."""
        return replace(self.at(start), since=now)

    def _reserves_with(self, seat: int, seconds: float) -> tuple[float, float]:
        reserve = max(0.0, self.reserves[seat] + seconds)
        return (self.reserves[0], reserve) if seat else (reserve, self.reserves[1])
