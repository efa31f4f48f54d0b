"""How far the arranging of a match has got, and what each of its players should do next."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tournaments.models import Effort, Proposal, Tournament
from tournaments.services.arranging.times import JUST_BEFORE

from .cards import Card, Side
from .draw import OwnDraw

_NEVER = datetime.max.replace(tzinfo=UTC)
_EFFORTS = {
    Effort.Kind.WROTE: _("wrote"),
    Effort.Kind.OFFERED: _("offered times"),
    Effort.Kind.AGREED: _("agreed a time"),
    Effort.Kind.TURNED_UP: _("turned up"),
}


class Step(StrEnum):
    PLAY = "play"
    CONFIRM = "confirm"
    ANSWER = "answer"
    PROPOSE = "propose"
    REPORT = "report"
    TURN_UP = "turn_up"
    WAIT_FOR_ANSWER = "wait_for_answer"
    WAIT_FOR_CONFIRMATION = "wait_for_confirmation"
    WAIT_FOR_DIRECTOR = "wait_for_director"
    WAIT = "wait"


_BUTTONS = {
    Step.PLAY: _("Go to the board"),
    Step.CONFIRM: _("Confirm the result"),
    Step.ANSWER: _("Pick a time"),
    Step.PROPOSE: _("Offer times"),
    Step.REPORT: _("Report the result"),
}
_WAITS = {
    Step.TURN_UP: _("Be there at the agreed time."),
    Step.WAIT_FOR_ANSWER: _("Your opponent has yet to answer your times."),
    Step.WAIT_FOR_CONFIRMATION: _("Your opponent has yet to confirm the result."),
    Step.WAIT_FOR_DIRECTOR: _("A director will rule."),
    Step.WAIT: _("There is nothing to do until the match is called."),
}


@dataclass(frozen=True)
class Party:
    """One side's part in it."""

    side: Side
    times: list[datetime]
    """Those on offer that are still to come."""
    efforts: list[str]

    @property
    def has_tried(self) -> bool:
        return any(kind in Effort.TRIES for kind in self.efforts)

    @property
    def efforts_in_words(self) -> str:
        return ", ".join(str(words) for kind, words in _EFFORTS.items() if kind in self.efforts)


@dataclass(frozen=True)
class Arrangement:
    """For a pairing's players and the directors. `own` is the reader's side, if they have one."""

    card: Card
    parties: list[Party]
    own: int | None

    @property
    def mine(self) -> Party | None:
        return None if self.own is None else self.parties[self.own]

    @property
    def theirs(self) -> Party | None:
        return None if self.own is None else self.parties[1 - self.own]

    @property
    def takes_times(self) -> bool:
        card = self.card
        is_open = card.status == "ready" and card.by_agreement and not card.reporter
        in_time = not card.deadline or card.deadline > timezone.now()
        guests = any(side.entry and side.entry.player.is_guest for side in card.sides)
        return is_open and in_time and not guests and card.draw.tournament.is_running

    @property
    def step(self) -> Step | None:
        card, mine, theirs = self.card, self.mine, self.theirs
        if not (mine and theirs) or card.fixture.state.is_settled:
            return None
        if card.open_match and not card.reporter:
            return Step.PLAY
        if card.reporter and not card.needs_ruling:
            return Step.WAIT_FOR_CONFIRMATION if card.reporter == mine.side else Step.CONFIRM
        if card.reporter or card.is_overdue:
            return Step.WAIT_FOR_DIRECTOR
        if not self.takes_times:
            return Step.REPORT if card.is_live and card.is_over_the_board else Step.WAIT
        if theirs.times:
            return Step.ANSWER
        if card.scheduled_at:
            is_past = card.scheduled_at <= timezone.now() and card.is_over_the_board
            return Step.REPORT if is_past else Step.TURN_UP
        return Step.WAIT_FOR_ANSWER if mine.times else Step.PROPOSE

    @property
    def button(self) -> str:
        """Empty if the next step is somebody else's."""
        return str(_BUTTONS.get(self.step or Step.WAIT, ""))

    @property
    def waiting(self) -> str:
        return str(_WAITS.get(self.step, "")) if self.step else ""

    @property
    def url(self) -> str:
        match = self.card.open_match
        return match.get_absolute_url() if match and self.step == Step.PLAY else self.card.url

    @property
    def is_about_to_start(self) -> bool:
        time = self.card.scheduled_at
        return time is not None and time - JUST_BEFORE <= timezone.now()


def arrangements(cards: Iterable[Card], reader: Player | None) -> list[Arrangement]:
    """In two queries, however many there are."""
    cards = list(cards)
    ids, times, efforts = [card.id for card in cards], defaultdict(list), defaultdict(list)
    for offer in Proposal.objects.filter(pairing__in=ids, time__gt=timezone.now()):
        times[offer.pairing_id, offer.side].append(offer.time)
    for effort in Effort.objects.filter(pairing__in=ids):
        efforts[effort.pairing_id, effort.side].append(effort.kind)
    found = []
    for card in cards:
        seated, held = [side.entry for side in card.sides], card.draw.entry_of(reader)
        parties = [
            Party(side, times[card.id or 0, number], efforts[card.id or 0, number])
            for number, side in enumerate(card.sides)
        ]
        own = seated.index(held) if held and held in seated else None
        found.append(Arrangement(card, parties, own))
    return found


def unplayed_cards(player: Player) -> list[Card]:
    """Across events, those of a player's whose opponent is known. The most pressing come first."""
    held = player.entry_memberships.filter(until=None, entry__left_at=None).values("tournament")
    running = Tournament.objects.filter(pk__in=held, status=Tournament.Status.RUNNING)
    found = []
    for tournament in running.select_related("club").order_by("started_at"):
        draw = OwnDraw(tournament, player)
        if entry := draw.entry_of(player):
            cards = (card for card in draw.cards_of(entry) if not card.fixture.state.is_settled)
            found += [card for card in cards if card.id and all(side.entry for side in card.sides)]
    return sorted(found, key=_urgency)


def _urgency(card: Card) -> tuple[bool, datetime]:
    is_now = bool(card.open_match) or (card.is_live and not card.by_agreement)
    return not is_now, card.scheduled_at or card.deadline or _NEVER
