"""What players call formats, flights, rounds and tie-breaks."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tournaments.draws import FORMATS, Flight, Format, TieBreak
from tournaments.draws.calling import Hold

FLIGHTS = {
    Flight.GROUP.value: gettext_lazy("Groups"),
    Flight.MAIN.value: gettext_lazy("Main"),
    Flight.THIRD_PLACE.value: gettext_lazy("Third place"),
    Flight.CONSOLATION.value: gettext_lazy("Consolation"),
    Flight.SECOND.value: gettext_lazy("Second chance"),
    Flight.LAST_CHANCE.value: gettext_lazy("Last chance"),
    Flight.FINAL.value: gettext_lazy("Grand final"),
}
TIE_BREAKS = {
    TieBreak.HEAD_TO_HEAD.value: gettext_lazy("Head to head"),
    TieBreak.BUCHHOLZ.value: gettext_lazy("Buchholz"),
    TieBreak.BEATEN.value: gettext_lazy("Beaten opponents' wins"),
    TieBreak.DIFFERENCE.value: gettext_lazy("Point difference"),
    TieBreak.PR.value: gettext_lazy("Average PR"),
}

# No director chooses the last: between teams it always comes first.
TABLE_COLUMNS = TIE_BREAKS | {TieBreak.BOARDS.value: gettext_lazy("Boards")}


def format_choices() -> list[tuple[str, str]]:
    return [(each.key, _(each.name)) for each in sorted(FORMATS.values(), key=lambda f: f.position)]


def flight_name(format_: Format, flight: str) -> str:
    """The heading of its bracket."""
    alone = flight == Flight.MAIN and not format_.names_flights
    return _("Knockout") if alone else str(FLIGHTS[flight])


def group_name(number: int) -> str:
    letters = chr(64 + number) if number <= 26 else number
    return _("Group %(name)s") % {"name": letters}


def round_name(format_: Format, flight: str, number: int, last: int) -> str:
    """A round's name within its flight, whose `last` round is known."""
    if format_.pairing_name:
        return _(format_.pairing_name)
    if flight == Flight.FINAL:
        return _("Grand final") if number == 1 else pgettext("of a final", "Replay")
    if flight == Flight.THIRD_PLACE:
        return _("Third place")
    if format_.is_knockout(flight):
        named = [_("Final"), _("Semi-finals"), _("Quarter-finals")]
        if last - number < (3 if flight == Flight.MAIN else 1):
            return named[last - number]
    return _("Round %(number)s") % {"number": number}


def stage_name(format_: Format, flight: str, number: int, last: int, group: int = 0) -> str:
    """The round's name, with the flight's where an event has several."""
    name = round_name(format_, flight, number, last)
    if group:
        return f"{group_name(group)} · {name}"
    several = format_.names_flights and flight != Flight.FINAL
    return f"{FLIGHTS[flight]} · {name}" if several else name


def board_name(number: int, team_size: int) -> str:
    if number > team_size:
        return _("Captains’ play-off")
    return _("Board %(number)s") % {"number": number}


def waiting_for(hold: Hold, people: str) -> str:
    return {
        Hold.PLAYERS: _("Waiting for %(names)s") % {"names": people},
        Hold.TABLE: _("Waiting for a table"),
        Hold.SESSION: _("Waiting for the next session"),
        Hold.RE_ENTRIES: _("Waiting for re-entry to close"),
    }[hold]


def written_score(score: Sequence[int] | None) -> str:
    """The winner's points first."""
    return "–".join(map(str, sorted(score or (), reverse=True)))
