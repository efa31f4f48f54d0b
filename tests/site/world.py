"""One of everything, and a person in each relation to it."""

from datetime import timedelta
from io import BytesIO

from django.utils import timezone

from accounts import services as accounts
from accounts.models import Picture
from activity.choices import unsubscribe_path
from analysis.models import Mistake
from analysis.services.queue import request_report
from analysis.services.reviewing import review_next_game
from club_records import guests
from club_records.imports import running
from club_records.imports.plans import Order
from club_records.models import Claim
from club_records.results import friendlies, mending
from clubs import services as clubs
from clubs.services import news, webhooks
from games import services as games
from games.engine import Kind, Rules
from games.exports import match_file
from games.imports.services import accept_upload, read_waiting_files
from games.models import Match
from messaging import services as messaging
from moderation import services as moderation
from ratings.services import pull_results
from tests.site.studies import studies_of
from tests.support.playing import reloaded, take_turn
from tests.support.site import PASSWORD
from tournaments import services as tournaments
from tournaments.models import Open, Race
from tournaments.rulings.announce import Announce
from tournaments.services import ladders, leagues, opens, races, rosters
from tournaments.services.arranging.availability import calendar_path

ROLES = {
    "V": "visitor",
    "S": "stranger",
    "M": "member",
    "P": "player",
    "O": "outsider",
    "D": "director",
    "A": "administrator",
}


class World:
    """`player` is in the club's running event; `outsider` directs another club.

    Every text that people type is `text`. `settings` are the club's.
    """

    def __init__(self, text="Text", **settings):
        self.people = {
            letter: letter != "V" and accounts.sign_up(name, PASSWORD)
            for letter, name in ROLES.items()
        }
        member, player, outsider, director, administrator = (self.people[key] for key in "MPODA")
        accounts.make_first_administrator(administrator.user)
        opponent = accounts.sign_up("opponent")
        accounts.sign_up("newcomer")
        clubs.create_club(outsider, "Elsewhere")
        self.club = club = clubs.create_club(
            director, **{"name": text, "description": text} | settings
        )
        for person in (member, player, opponent):
            clubs.join(club, person, club.invitation)
        guest = clubs.add_guest(club, text)
        guests.claim(member, guest)
        sheet = f"Date,Winner,Loser,Length,Event\n2020-01-01,opponent,Rival,5,{text}"
        batch = running.run("results", director, club, Order(sheet, store=True), None).batch
        friendly = friendlies.record(director, club, guest.player, opponent, 5)
        mending.correct(director, friendly, winner="opponent", reason=text, confirm=True)
        report = friendlies.record(opponent, club, opponent, player, 5)

        event = tournaments.create_tournament(
            director,
            club,
            name=text,
            description=text,
            format="round_robin",
            double_round=True,
            clock="none",
        )
        for person in (player, opponent):
            tournaments.enter(person, event)
        tournaments.start(director, event)
        # No worker runs beside a world, so nothing is ever sent there.
        webhook = webhooks.add_webhook(director, club, url="https://hooks.invalid/")
        post = news.post_news(director, club, text, text, tell_members=True, to_webhooks=True)
        line = messaging.say_in_chat(player, event.pk, text)
        messaging.write_to(opponent, player, text)
        Announce(director, event).perform({"text": text})
        self.match = match = Match.objects.get(leg__pairing__tournament=event)
        for person in (player, opponent):
            games.act(match.id, person, Kind.READY)
        games.say(match.id, player, text)
        for __ in range(3):
            take_turn(match)
        games.act(match.id, opponent, Kind.RESIGN)
        tournaments.advance(event)
        pull_results()
        request_report(player, reloaded(match))
        while review_next_game():
            pass

        upload = accept_upload(player, [(f"{text}.mat", BytesIO(self.a_file(text)))])
        read_waiting_files()
        bot = accounts.require_player("BeginnerBot")
        today = timezone.now().date()
        league = leagues.create_league(
            director,
            club,
            name=text,
            players=[player, guest.player],
            division_size=2,
            promoted=1,
            deadline=timezone.now() + timedelta(days=9),
        )
        teams = tournaments.create_tournament(director, club, name=text, team_size=2)
        team = rosters.enter_team(director, teams, rosters.new_team(text, [player, opponent]))
        ladder = ladders.create_ladder(director, club, name=text, players=[opponent, player])
        weekend = opens.save_open(director, Open(club=club), name=text, description=text, tables=2)
        division = opens.create_event(director, club, weekend, name=text)
        tournaments.add_entry(director, division, player)
        self.names = {
            "open": weekend.pk,
            "division": division.pk,
            "ladder": ladder.id,
            "ladder_challenge": ladders.challenge(
                player, ladder, opponent=ladder.entries.first()
            ).pk,
            "team": team.pk,
            "match": match.id,
            "import": player.imports.get().pk,
            "upload": upload.pk,
            "challenge": games.open_challenge(player, Rules(1), rated=True).id,
            "quick": games.open_challenge(player, Rules(9), rated=True, quick=True).id,
            "picture": Picture.objects.create(webp=b"").id,
            "offer": games.open_challenge(opponent, Rules(1), rated=False).id,
            "lesson": games.challenge(player, bot, Rules(1), rated=False, tutored=True).id,
            "club": club.slug,
            "unsubscribe": unsubscribe_path(member, "news").split("/")[2],
            "member": member.pk,
            "webhook": webhook.pk,
            "post": post.pk,
            "line": line.pk,
            "tournament": event.id,
            "pairing": event.pairings.get(state="ready").pk,
            "calendar": calendar_path(player).split("/")[2],
            "entry": event.entries.held_by(player).get().pk,
            "league": league.pk,
            "race": races.save_race(
                director, Race(club=club), name=text, starts_on=today, ends_on=today
            ).pk,
            "guest": guest.player_id,
            "batch": batch.pk,
            "result": friendly.id,
            "friendly": report.id,
            "claim": Claim.objects.get().pk,
            "job": club.import_jobs.create(director=director, kind="members", refusal=text).pk,
            "report": moderation.complain(member, opponent, text, text).pk,
            "mistake": self._a_mistake(player),
            **studies_of(self),
        }

    def a_file(self, text):
        written = match_file(reloaded(self.match), "mat")[1].replace(self.match.id, "elsewhere")
        return written.replace("opponent", text.replace(":", "")).encode()

    def _a_mistake(self, player):
        return Mistake.objects.get_or_create(
            seat=self.match.seats.get(player=player),
            game=1,
            step=1,
            kind="play",
            defaults={"loss": 1},
        )[0].pk
