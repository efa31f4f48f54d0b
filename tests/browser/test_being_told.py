"""Notifications, messages, embeds and QR codes, as a browser has them."""

import json
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.receivers import Browser, Receiver
from tests.support.services import wait_for
from tests.support.site import unique

RECORD = """ServiceWorkerRegistration.prototype.showNotification = async (title, more) => {
  self.shown = [title, more.body, more.data.url];
};"""
# A headless browser has no screen for notifications, and its maker's push service is not ours to
# call. As on Android, only a service worker may show one.
PHONE = (
    RECORD
    + """
document.hasFocus = () => false;
window.Notification = class {
  static permission = "granted";
  static requestPermission = async () => "granted";
  constructor() { throw new TypeError("Illegal constructor"); }
};
const offered = () => JSON.parse(localStorage.getItem("offered"));
const methods = { toJSON: offered, unsubscribe: async () => true };
const subscription = () => offered() && { ...offered(), ...methods };
PushManager.prototype.getSubscription = async () => subscription();
PushManager.prototype.subscribe = async () => subscription() ?? Promise.reject(new Error());
"""
)


def test_a_phone_subscribes_and_its_service_worker_shows_pushes_and_a_tabs_news(site, new_page):
    player, challenger = site.person(), site.person()
    page = new_page(site, player, "phone")
    page.add_init_script(PHONE)
    page.goto("/settings/notifications/")
    box = page.get_by_label("Push notifications to this device")

    def offer(endpoint):
        subscription = json.dumps(endpoint and Browser(endpoint).subscription)
        page.evaluate("(text) => localStorage.setItem('offered', text)", subscription)

    def endpoints():
        return [device["endpoint"] for device in player.get("me/devices/")["results"]]

    # The player gets no notice while subscribed, so the site never calls these.
    offer("https://push.invalid/first")
    with page.expect_navigation():
        box.click()
    expect(box).to_be_checked()
    assert endpoints() == ["https://push.invalid/first"]
    offer("https://push.invalid/renewed")
    page.reload()
    wait_for(lambda: endpoints() == ["https://push.invalid/renewed"])

    [worker] = page.context.service_workers
    worker.evaluate(f"() => {{ {RECORD} }}")
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("1") and found)
    pushed = json.dumps({"title": "Club", "text": "It is your turn.", "url": "/matches/x/"})
    to = {"origin": site.url, "registrationId": found[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", to | {"data": pushed})
    shown = wait_for(lambda: worker.evaluate("self.shown"))
    assert shown == ["Club", "It is your turn.", "/matches/x/"]

    page.reload()
    with page.expect_navigation():
        box.click()
    assert endpoints() == []
    offer(None)
    box.click()
    expect(page.get_by_text("only while the site is open in a tab")).to_be_visible()
    expect(page.locator("html[data-connected]")).to_be_attached()
    challenger.challenge(player, length=7)
    shown = wait_for(lambda: page.evaluate("self.shown"))
    assert shown[0] == f"{challenger.name} challenges you (7 points)."


@pytest.fixture(scope="module")
def night(site):
    """A director, a member, their club, and its knockout in play."""
    director, member = site.person(), site.person()
    club = director.post("clubs/", name=unique("Club"))["slug"]
    member.post(f"clubs/{club}/members/", player=member.name)
    event = director.post("tournaments/", club=club, name="Night", mode="over_the_board")["id"]
    for who in ({"player": member.name}, {"guest": "Gil"}):
        director.post(f"tournaments/{event}/entries/", **who)
    director.post(f"tournaments/{event}/start/")
    return director, member, club, event


def test_a_message_arrives_beside_a_half_typed_answer_and_a_reader_reads_the_codes(
    site, night, new_page
):
    director, member, club, event = night
    page = new_page(site, member)
    page.goto(f"/messages/{director.name}/")
    expect(page.locator("html[data-connected]")).to_be_attached()
    answer = page.get_by_role("textbox", name="Message")
    answer.fill("On my way")
    director.post(f"players/{member.name}/messages/", text="We are starting")
    expect(page.locator("#thread")).to_contain_text("We are starting")
    answer.press("Enter")
    expect(page.locator("#thread")).to_contain_text("On my way")

    for path, address in (
        (f"/tournaments/{event}/wall/", f"/tournaments/{event}/"),
        (f"/clubs/{club}/results/poster/", f"/clubs/{club}/results/new/"),
    ):
        page.goto(path)
        picture = Image.open(BytesIO(page.locator("main img").screenshot()))
        [code] = zxingcpp.read_barcodes(picture)
        assert code.text.endswith(f":{site.port}{address}")


def test_a_clubs_own_website_frames_a_live_bracket_and_reads_the_api(site, night, new_page):
    director, __, __, event = night

    def home_page(handler):
        frame = f'<iframe src="{site.url}/embed/tournaments/{event}/"></iframe>'
        handler.wfile.write(f"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{frame}".encode())

    with Receiver() as website:
        website.answers = [home_page]
        page = new_page(site)
        page.goto(website.url)
        frame = page.frame_locator("iframe")
        expect(frame.locator("html[data-connected]")).to_be_attached()
        read = "([url, options]) => fetch(url, options).then((got) => got.json(), () => 'refused')"
        url = f"{site.url}/api/v1/tournaments/{event}/"
        [final] = page.evaluate(read, [url, {}])["pairings"]
        assert page.evaluate(read, [url, {"credentials": "include"}]) == "refused"
        director.post(f"pairings/{final['id']}/result/", winner="Gil")
        expect(frame.locator("#honours-part")).to_contain_text("Gil")
