"""A cup of three weekly rounds, in three time zones, over the night when London's clocks change."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle
from zoneinfo import ZoneInfo

import httpx
import pytest
import vobject
from playwright.sync_api import expect

from games.formats import write_mat
from tests.browser.test_club_night import press, shot
from tests.support.services import wait_for
from tests.support.site import Site
from tests.tournaments.arranging.weeks import played

LONDON, NEW_YORK, TOKYO = "Europe/London", "America/New_York", "Asia/Tokyo"
SEEDS = ["ada", "ben", "cai", "dee", "eli", "fay", "gus", "hal"]
ZONES = dict(zip(SEEDS, cycle([LONDON, NEW_YORK, TOKYO]), strict=False))


def london(day):
    """Such as `03-17 19:00`, in 2031. The clocks go forward on 30 March."""
    return datetime.fromisoformat(f"2031-{day}").replace(tzinfo=ZoneInfo(LONDON)).astimezone(UTC)


class Cup:
    """People in one zone take turns at one browser, which costs less than one each."""

    def __init__(self, site, new_page, move_to):
        self.site, self.move_to = site, move_to
        self.people = {stem: site.person(stem) for stem in ("dora", *ZONES)}
        self.director = self.people["dora"]
        self.pages = {
            zone: new_page(site, size="phone" if zone == TOKYO else "desktop", timezone_id=zone)
            for zone in (LONDON, NEW_YORK, TOKYO)
        }

    def start(self):
        club = self.director.post("clubs/", name="The Anchor")["slug"]
        page = self.visit("dora", f"/clubs/{club}/tournaments/new/?preset=cup")
        page.get_by_label("Match length").fill("3")
        page.get_by_label("Seeding").select_option("manual")
        shot(page, "cup-form")
        press(page, "Create the tournament")
        page.wait_for_url(lambda url: "/new/" not in url)
        self.path = f"tournaments/{page.url.split('/')[-2]}/"
        for stem in ZONES:
            self.director.post(f"{self.path}entries/", player=self.name(stem))
        self.director.post(f"{self.path}start/")

    def name(self, stem):
        return self.people[stem].name

    def visit(self, stem, path=None):
        """By default, the page of their latest pairing."""
        zone = ZONES.get(stem, LONDON)
        page = self.pages[zone]
        cookies = {**self.people[stem].pages.cookies, "zone": zone}
        page.context.add_cookies(
            [
                {"name": name, "value": value, "url": self.site.url}
                for name, value in cookies.items()
            ]
        )
        page.goto(path or f"/pairings/{self.pairing(stem)['id']}/")
        return page

    def pairing(self, stem, number=None):
        own = [
            p for p in self.director.get(self.path)["pairings"] if self.name(stem) in p["players"]
        ]
        return own[number - 1] if number else own[-1]

    def wait(self, stem, field, number=None):
        return wait_for(lambda: self.pairing(stem, number)[field], 30, f"{stem}’s {field}")

    def do(self, stem, action, **body):
        return self.people[stem].post(f"pairings/{self.pairing(stem)['id']}/{action}/", **body)

    def offer(self, stem, day):
        self.do(stem, "propose", times=[london(day).isoformat()])

    def arrange(self, one, other, day):
        self.offer(one, day)
        self.do(other, "agree", time=london(day).isoformat())

    def play(self, winner, loser):
        """The loser resigns, once both are at the board."""
        number, match = self.pairing(winner)["round"], {"id": self.wait(winner, "match")}
        for stem, action in ((winner, "ready"), (loser, "ready"), (loser, "resign")):
            self.people[stem].act(self.people[stem].state(match), action)
        self.wait(winner, "winner", number)

    def is_told(self, stem, words):
        def lines():
            return self.people[stem].get("me/notifications/")["results"]

        wait_for(lambda: any(words in line["text"] for line in lines()), 30, words)

    def calendar(self, stem):
        feed = httpx.get(self.people[stem].get("me/")["calendar"], trust_env=False).text
        return [each.dtstart.value for each in vobject.readOne(feed).vevent_list]


@pytest.fixture
def cup(tmp_path, new_page):
    ahead = tmp_path / "ahead"

    def move_to(day):
        draft = ahead.with_suffix(".new")
        draft.write_text(str((london(day) - datetime.now(UTC)).total_seconds()))
        draft.replace(ahead)

    move_to("03-17 18:00")
    env = {"DJANGO_SETTINGS_MODULE": "tests.support.moving_time", "BGSITE_ENGINE": "none"}
    with Site(tmp_path, env=env | {"BGSITE_TEST_SECONDS_AHEAD": str(ahead)}) as site:
        yield Cup(site, new_page, move_to)


def a_time_is_agreed_and_moved(cup):
    page = cup.visit("cai", "/fixtures/")
    press(page, "Set my free times", "link")
    for hour in ("20:00", "21:00", "22:00"):
        page.get_by_role("button", name=hour).tap()
    shot(page, "cup-free-times")
    press(page, "Save")
    expect(page.get_by_text("21 free hours a week, in Asia/Tokyo")).to_be_visible()

    hal = cup.visit("hal")
    ada = cup.visit("ada")
    expect(ada.locator("#local-times")).to_contain_text("now, in America/New_York")
    ada.get_by_label("Time 1").fill("2031-03-19T20:00")
    ada.get_by_label("Time 2").fill("2031-03-20T21:00")
    press(ada, "Offer these times")
    # The offer arrives on the page that is already open.
    expect(hal.get_by_role("button", name="Wed 19 Mar, 16:00")).to_be_visible()
    shot(hal, "cup-offered")
    hal.get_by_role("button", name="Wed 19 Mar, 16:00").click()
    expect(ada.locator("#agreed")).to_contain_text("Wednesday 19 March, 20:00")
    assert cup.calendar("ada") == [london("03-19 20:00")]

    hal.get_by_label("Your message").fill("Sorry, I have to work late. Friday?")
    press(hal, "Send")
    expect(ada.locator("#thread")).to_contain_text("I have to work late")
    hal.get_by_text("Ask to move it").click()
    hal.get_by_label("Time 1").fill("2031-03-21T15:00")
    press(hal, "Offer these times")
    ada.get_by_role("button", name="Fri 21 Mar, 19:00").click()
    expect(hal.locator("#agreed")).to_contain_text("Friday 21 March, 15:00")
    assert cup.calendar("ada") == [london("03-21 19:00")]
    shot(ada, "cup-agreed")


def a_file_is_handed_in(cup):
    record = played() if played().winner == 0 else played().with_seats_swapped()
    text = write_mat(replace(record, players=("TokyoTiger", "fay_online")))
    page = cup.visit("cai")
    shot(page, "cup-pairing-phone")
    page.get_by_text("We played elsewhere").click()
    file = {"name": "match.mat", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Match file").set_input_files(file)
    page.get_by_label("Your name in the file").fill("TokyoTiger")
    press(page, "Hand it in")
    expect(page.get_by_text("Waiting for your opponent to confirm")).to_be_visible()
    page = cup.visit("fay", "/fixtures/")
    shot(page, "cup-fixtures")
    press(page, "Confirm the result", "link")
    press(page, "That is right")
    expect(page.get_by_text(f"won by {cup.name('cai')}")).to_be_visible()
    moves = cup.director.api.get(f"matches/{cup.pairing('fay')['match']}/export.mat").text
    assert cup.name("cai") in moves and moves.count(" Game ") == len(record.games)


def somebody_does_not_turn_up(cup):
    cup.move_to("03-19 18:00")
    cup.wait("dee", "match")
    page = cup.visit("dee", "/fixtures/")
    press(page, "Go to the board", "link")
    page.get_by_role("button", name="I’m ready").click()
    match = {"id": cup.pairing("dee")["match"]}
    wait_for(lambda: any(cup.people["dee"].state(match)["ready"]), 30, "dee to be ready")
    cup.move_to("03-19 18:21")
    assert cup.wait("eli", "winner") == cup.name("dee")


def test_a_cup_runs_for_three_weeks_and_needs_one_ruling(cup):
    cup.start()
    expect(cup.visit("dora", f"/{cup.path}").locator("main")).to_contain_text("by 7 Apr 2031")
    shot(cup.pages[LONDON], "cup-draw")
    a_time_is_agreed_and_moved(cup)
    cup.arrange("dee", "eli", "03-19 18:00")
    cup.offer("ben", "03-22 15:00")
    shot(cup.visit("dora", f"/{cup.path}console/"), "cup-console")
    a_file_is_handed_in(cup)
    somebody_does_not_turn_up(cup)
    cup.move_to("03-20 19:01")
    cup.is_told("hal", "is on Fri 21 Mar, 15:00 EDT")
    cup.move_to("03-21 18:46")
    cup.is_told("ada", "is about to start")
    cup.move_to("03-21 19:00")
    cup.play("ada", "hal")
    # gus never answers.
    cup.move_to("03-24 19:00")
    assert cup.wait("gus", "winner") == cup.name("ben")

    # 13:00 in London is 09:00 in New York until its clocks change, and 08:00 afterwards.
    cup.wait("cai", "deadline")
    cup.offer("ada", "03-30 13:00")
    cup.offer("dee", "03-29 13:00")
    cup.visit("ben")
    cup.do("ben", "propose", times=[london(f"03-{day} 13:00").isoformat() for day in (29, 30)])
    page = cup.visit("cai")
    expect(page.get_by_role("button", name="Sat 29 Mar, 22:00")).to_contain_text("Sat 09:00")
    expect(page.get_by_role("button", name="Sun 30 Mar, 21:00")).to_contain_text("Sun 08:00")
    shot(page, "cup-offered-phone")
    page.get_by_role("button", name="Sun 30 Mar, 21:00").tap()
    cup.wait("cai", "scheduled_at")
    cup.move_to("03-30 13:00")
    cup.play("cai", "ben")
    # ada and dee both tried, so the director has to rule. The deadline has kept its hour in London.
    assert cup.pairing("ada")["deadline"].startswith("2031-03-31T17:0")
    cup.move_to("03-31 19:00")
    cup.is_told("dora", "waits for a director")
    page = cup.visit("dora", f"/{cup.path}console/")
    shot(page, "cup-overdue")
    press(page, f"{cup.name('dee')} forfeits")
    cup.is_told("ada", f"you play {cup.name('cai')}")

    press(cup.visit("ada"), "Play now")
    cup.play("ada", "cai")
    expect(cup.visit("gus", f"/{cup.path}").locator(".honour.first")).to_contain_text(
        cup.name("ada")
    )
    log = cup.director.get(f"{cup.path}log/")["results"]
    by_director = [line["kind"] for line in log if line["author"] == cup.name("dora")]
    assert by_director == ["pairing.forfeited", "tournament.started"]
