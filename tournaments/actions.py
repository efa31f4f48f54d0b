"""What can be done to a tournament, an entry, a pairing, a league or a race, beside the rulings."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs import services as clubs
from clubs.actions.fields import CONFIRM, VERSION, Flag, Moment, Number, Score, Values
from clubs.actions.table import Action
from tournaments import services
from tournaments.fields import BoardOrder, Entrant, Entrants, Person, Seated, Times
from tournaments.models import Entry, League, Pairing, Race, Tournament
from tournaments.names import written_score
from tournaments.services import captains, ladders, leagues, line_ups, races, rosters
from tournaments.services.arranging import times
from tournaments.subjects import ENTRY, LADDER, LEAGUE, PAIRING, RACE, TOURNAMENT

__all__ = ["ENTRY", "LADDER", "LEAGUE", "PAIRING", "RACE", "TOURNAMENT"]

TOURNAMENT.offer("enter", services.enter)
TOURNAMENT.offer("seeds", services.place_seeds, players=Entrants())
TOURNAMENT.offer("rounds", services.start_round)
ENTRY.offer("check-in", services.check_in, present=Flag(initial=True))
ENTRY.offer("exempt", services.exempt)
ENTRY.offer("accept", rosters.accept)
ENTRY.offer("captain", rosters.make_captain)
ENTRY.offer("order", rosters.put_in_order, players=Entrants())
PAIRING.offer("take-back-challenge", ladders.take_back)
PAIRING.offer("dispute", services.dispute, version=VERSION)
PAIRING.offer("agree", services.agree, time=Moment())
PAIRING.offer("take-back-times", times.take_back_times)
LEAGUE.offer("start", leagues.start_season, deadline=Moment(required=False), confirm=CONFIRM)
LEAGUE.offer("seasons", leagues.next_season, deadline=Moment())


@TOURNAMENT.register
class Start(Action[Tournament]):
    __doc__ = services.start.__doc__
    name = "start"
    fields = {
        "confirm": CONFIRM,
        "leave_out_absent": Flag(help="Leave out those who have not checked in, without a 409."),
    }

    def run(self, body: Values) -> None:
        services.start(self.actor, self.subject, **self.values(body))
        if not self.subject.is_online:
            self.onward = self.subject.console_url


@ENTRY.register
class RemoveEntry(Action[Entry]):
    __doc__ = services.remove_entry.__doc__
    name = "remove"
    deletes = True

    def run(self, body: Values) -> None:
        tournament = self.subject.tournament
        services.remove_entry(self.actor, self.subject)
        if not Tournament.objects.visible_to(self.actor).filter(pk=tournament.pk).exists():
            self.onward = reverse("tournaments:list")


@ENTRY.register
class AddToTeam(Action[Entry]):
    __doc__ = rosters.add_player.__doc__
    name = "players"
    fields = {"player": Person()}

    @transaction.atomic
    def run(self, body: Values) -> None:
        captains.require_manager(self.actor, self.subject)
        rosters.add_player(self.actor, self.subject, **self.values(body))


@ENTRY.register
class HandInLineUp(Action[Entry]):
    __doc__ = line_ups.hand_in.__doc__
    name = "line-up"
    fields = {"players": BoardOrder(), "pairing": Number(required=False, most=2**53)}

    def run(self, body: Values) -> None:
        line_ups.hand_in(self.actor, self.subject, **self.values(body))
        self.message = _("The line-up of %(team)s is in.") % {"team": self.subject}


@PAIRING.register
class GiveResult(Action[Pairing]):
    __doc__ = services.submit_result.__doc__
    name = "result"
    fields = {
        "winner": Seated(),
        "score": Score(),
        "number": Number(required=False, most=25),
        "version": VERSION,
    }

    def run(self, body: Values) -> None:
        pairing, values = self.subject, self.values(body)
        services.submit_result(self.actor, pairing, **values)
        if clubs.directs(pairing.tournament.club, self.actor):
            leg = pairing.legs.exclude(receipt=None).last()
            score = written_score(leg.score if leg else None)
            text = (
                _("%(pairing)s: %(name)s won %(score)s.")
                if score
                else _("%(pairing)s: %(name)s won.")
            )
            self.message = text % {"pairing": pairing, "name": values["winner"], "score": score}


@PAIRING.register
class PlayNow(Action[Pairing]):
    __doc__ = services.play_now.__doc__
    name = "play"

    def run(self, body: Values) -> None:
        self.onward = services.play_now(self.actor, self.subject).get_absolute_url()


@PAIRING.register
class Propose(Action[Pairing]):
    __doc__ = services.propose.__doc__
    name = "propose"
    fields = {"times": Times()}

    def run(self, body: Values) -> None:
        services.propose(self.actor, self.subject, **self.values(body))
        self.message = _("Your times have been offered.")


@LADDER.register
class JoinLadder(Action[Tournament]):
    __doc__ = ladders.join.__doc__
    name = "join"
    fields = {"player": Person()}

    @transaction.atomic
    def run(self, body: Values) -> None:
        is_named = body.get("player") or body.get("guest")
        ladders.join(self.actor, self.subject, **self.values(body) if is_named else {})


@LADDER.register
class Challenge(Action[Tournament]):
    __doc__ = ladders.challenge.__doc__
    name = "challenges"
    fields = {
        "opponent": Entrant(among=lambda it: ()),
        "challenger": Entrant(among=lambda it: (), required=False),
    }

    def run(self, body: Values) -> None:
        pairing = ladders.challenge(self.actor, self.subject, **self.values(body))
        self.onward = pairing.get_absolute_url()


@LEAGUE.register
class DeleteLeague(Action[League]):
    __doc__ = leagues.delete_league.__doc__
    name = "remove"
    deletes = True
    fields = {"confirm": CONFIRM}

    def run(self, body: Values) -> None:
        leagues.delete_league(self.actor, self.subject, **self.values(body))
        _say_deleted(self)


@RACE.register
class DeleteRace(Action[Race]):
    __doc__ = races.delete_race.__doc__
    name = "remove"
    deletes = True

    def run(self, body: Values) -> None:
        races.delete_race(self.actor, self.subject)
        _say_deleted(self)


def _say_deleted(action: Action[Any]) -> None:
    action.message = _("%(name)s has been deleted.") % {"name": action.subject}
    action.onward = action.subject.club.get_absolute_url()
