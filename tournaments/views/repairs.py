"""The small forms through which pages offer `tournaments.actions`, each only when it applies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments import names
from tournaments.draws import Format, State
from tournaments.models import Entry, Pairing, Tournament
from tournaments.presenting import Card, Draw, layouts
from tournaments.services.field_repairs import open_byes
from tournaments.services.no_shows import has_rounds_to_miss

BOTH = "*"
PLAY_OFF_PLACES = ("winner_of_play_off", "second", "third")
TYPED = "tournaments.typed"
"""The session's key for what was typed into a form that was refused."""


@dataclass
class Repair:
    action: str
    title: str
    help: str
    fields: dict[str, forms.Field]
    url: str = ""
    form: forms.Form | None = None
    refused: bool = False
    version: str = ""
    id: str = ""
    """Tells apart several forms for one action."""
    is_due: bool = False


def offer(
    request: HttpRequest, route: str, pk: Any, repairs: Iterable[Repair], version: str = ""
) -> list[Repair]:
    typed = request.session.pop(TYPED, {}) if "X-Live-Update" not in request.headers else {}
    offered = list(repairs)
    for repair in offered:
        repair.url = reverse(f"tournaments:{route}_action", args=[pk, repair.action])
        repair.id = repair.id or repair.action
        repair.refused = typed.get("url") == repair.url
        repair.form = forms.Form(
            initial=typed if repair.refused else None, auto_id=f"{repair.id}_%s"
        )
        repair.form.fields.update(repair.fields)
        repair.version = version
    return offered


def _repair(action: str, title: str, help_: str, why: str = "", /, **fields: forms.Field) -> Repair:
    hint = _("Every entrant can read it in the log.")
    reason = forms.CharField(label=_("Reason"), max_length=1000, initial=why, help_text=hint)
    return Repair(action, title, help_, fields | {"reason": reason})


def _choice(
    label: str, people: Iterable[object], *extra: tuple[str, str], radio: bool = True
) -> forms.Field:
    return forms.ChoiceField(
        label=label,
        choices=[*((str(each), str(each)) for each in people), *extra],
        widget=forms.RadioSelect if radio else forms.Select,
        required=radio or not extra,
    )


def _newcomer() -> dict[str, forms.Field]:
    return {
        "who": forms.CharField(
            label=_("Name"),
            max_length=80,
            widget=forms.TextInput({"list": "known", "autocomplete": "off"}),
        ),
        "as_guest": forms.BooleanField(label=_("A guest, with no account"), required=False),
    }


def for_tournament(tournament: Tournament) -> Iterator[Repair]:
    text = forms.CharField(label=_("Message"), max_length=1000, widget=forms.Textarea({"rows": 2}))
    yield Repair(
        "announcements", _("Announce"), _("Reaches every entrant, on any page."), {"text": text}
    )
    if tournament.is_open:
        name = forms.CharField(label=_("Name"), widget=forms.TextInput({"list": "known"}))
        yield Repair(
            "invitations", _("Invite"), _("They can enter whatever the limits."), {"player": name}
        )
    if tournament.is_running:
        byes = [bye.sides[0] for bye in open_byes(tournament)]
        if byes or tournament.kind == Format.SWISS:
            against = {"opponent": _choice(_("Into the bye of"), byes, radio=False)} if byes else {}
            help_ = _("They take a bye's empty seat.") if byes else _("They join the next round.")
            yield _repair(
                "latecomers",
                _("Add a latecomer"),
                help_,
                _("Arrived late"),
                **_newcomer(),
                **against,
            )
        if not tournament.paused:
            yield _repair(
                "pause", _("Pause all play"), _("Clocks stop, and no match opens."), _("A break")
            )
    if tournament.is_open or tournament.is_running:
        yield _repair("cancel", _("Cancel the tournament"), _("It ends with no winner."))


def for_ties(draw: Draw) -> Iterator[Repair]:
    labels = (_("Winner of the play-off"), _("Second"), _("Third"))
    for tie, tied in layouts.play_offs(draw):
        fields = {PLAY_OFF_PLACES[0]: _choice(labels[0], tied)}
        for key, label in list(zip(PLAY_OFF_PLACES, labels, strict=True))[1 : len(tied) - 1]:
            fields[key] = _choice(label, tied, ("", _("The others stay level")), radio=False)
            fields[key].initial = ""
        is_due = tie.group in draw.seen.layout.play_offs_due
        words = {"names": ", ".join(map(str, tied)), "place": ordinal(tie.place)}
        if tie.is_settled:
            help_ = _("A play-off has settled the tie of %(names)s. This replaces its result.")
        elif is_due:
            help_ = _("Level for %(place)s: %(names)s. The knockout waits for their play-off.")
        elif tie.group or draw.tournament.league_id:
            help_ = _("Level for %(place)s: %(names)s. With no play-off, the better seed goes on.")
        else:
            help_ = _("Level for %(place)s: %(names)s. With no play-off, they share the place.")
        title = _("Play-off for %(place)s") % words
        title = f"{names.group_name(tie.group)}: {title}" if tie.group else title
        repair = _repair("play-off", title, help_ % words, _("Level on every tie-break"), **fields)
        repair.id, repair.is_due = f"play-off-{tie.group}-{tie.place}", is_due
        yield repair


def for_entry(entry: Entry) -> Iterator[Repair]:
    tournament = entry.tournament
    if entry.pk not in tournament.seeds or tournament.status == Tournament.Status.CANCELLED:
        return
    if entry.has_left:
        yield _repair("reinstate", _("Put back in"), _("They play on from where the draw allows."))
    elif tournament.is_running:
        yield withdrawal()
    if tournament.is_running:
        help_ = _("Somebody else takes over this place in the draw, with its record.")
        yield _repair("substitute", _("Substitute"), help_, **_newcomer())
    if entry.status != Entry.Status.DISQUALIFIED:
        yield _repair("disqualify", _("Disqualify"), _("Out of every flight, and placed last."))


def withdrawal() -> Repair:
    help_ = _("Out of every flight. Opponents still to come get a walkover.")
    return _repair("withdraw", _("Withdraw"), help_, _("Had to leave"))


def for_pairing(pairing: Pairing, card: Card) -> Iterator[Repair]:
    tournament = pairing.tournament
    if not (tournament.is_running or tournament.is_finished):
        return
    if len(pairing.sides) == 2:
        yield from _for_results(pairing, card)
        if not pairing.is_settled:
            yield from _for_play(pairing, card)
    swappable = pairing.is_knockout or tournament.kind.is_paired_by_round
    if swappable and tournament.is_running and pairing.sides and _unplayed(card):
        others = [
            side.entry
            for other in card.draw.cards
            if (other.flight, other.round) == (card.flight, card.round)
            and other is not card
            and _unplayed(other)
            for side in other.sides
            if side.entry
        ]
        if others:
            yield _repair(
                "swap",
                _("Swap a player"),
                _("With somebody from another unplayed pairing of this round."),
                player=_choice(_("Move"), pairing.sides),
                other=_choice(_("To the place of"), others, radio=False),
            )


def _unplayed(card: Card) -> bool:
    return card.status in ("pending", "ready", "bye") and not card.score


def _for_results(pairing: Pairing, card: Card) -> Iterator[Repair]:
    finished = card.next_number - 1
    if finished or pairing.is_settled:
        fields = {
            "winner": _choice(_("Winner"), pairing.sides),
            "loser_points": loser_points(pairing),
        }
        if finished > 1:
            fields["number"] = _choice(_("Match of the series"), range(1, finished + 1))
        yield _repair(
            "correct",
            _("Correct the result"),
            _("The draw and the ratings follow."),
            _("Entered wrongly"),
            **fields,
        )
    if pairing.is_knockout and (card.legs or pairing.ruling):
        yield _repair("void", _("Void and replay"), _("What was played counts for nothing."))
    elif not pairing.is_knockout:
        again = forms.BooleanField(label=_("Have it played again"), required=False)
        yield _repair("void", _("Void"), _("It counts for nobody."), replay=again)
    if pairing.is_knockout and pairing.state == State.PLAYED:
        help_ = _("The match's result and the ratings stay as they are.")
        yield _repair(
            "advance", _("Rule on who goes on"), help_, player=_choice(_("Goes on"), pairing.sides)
        )


def _for_play(pairing: Pairing, card: Card) -> Iterator[Repair]:
    sides, both = pairing.sides, (BOTH, _("Both"))
    stays = {}
    if has_rounds_to_miss(pairing):
        stays["stays_in"] = forms.BooleanField(
            label=_("They are here, and play the next round"),
            help_text=_("Otherwise they are withdrawn, and can come back in."),
            required=False,
        )
    yield _repair(
        "forfeit",
        _("Forfeit"),
        _("A walkover, which moves no rating."),
        _("Did not turn up"),
        player=_choice(_("Who forfeits"), sides, both),
        **stays,
    )
    if card.open_match:
        minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=600, initial=2)
        help_ = _("On the clock.") if card.status == "playing" else _("To turn up.")
        yield _repair(
            "add-time", _("Add time"), help_, player=_choice(_("For"), sides, both), minutes=minutes
        )
        if card.open_match.state.pause.held:
            yield Repair("resume", _("Resume the match"), _("The clock runs again."), {})
        else:
            yield _repair("pause", _("Pause the match"), _("The clock stops until you resume it."))
    if card.status == "playing":
        return
    points = forms.IntegerField(label=_("Points"), min_value=1, max_value=25, initial=1)
    help_ = _("The opponent starts ahead. More than half the length loses the match.")
    yield _repair(
        "penalty",
        _("Penalty points"),
        help_,
        _("Late"),
        player=_choice(_("Who was late"), sides),
        points=points,
    )
    if not pairing.put_off:
        yield _repair("put-off", _("Put off"), _("The players play it when they agree."))
    elif not pairing.tournament.is_past_deadline:
        yield _repair(
            "call", _("Have it played now"), _("It is no longer put off."), _("Both are here")
        )
    if not any(entry.player.is_guest for entry in sides):
        online = pairing.is_over_the_board
        mode = forms.CharField(
            initial="online" if online else "over_the_board", widget=forms.HiddenInput
        )
        title = _("Play it online") if online else _("Play it over the board")
        yield _repair("move", title, _("This match only."), _("The players asked"), mode=mode)


def loser_points(pairing: Pairing) -> forms.Field:
    return forms.IntegerField(
        label=_("Loser's points (optional)"),
        min_value=0,
        max_value=pairing.length - 1,
        required=False,
    )
