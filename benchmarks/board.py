"""What the match page weighs, and how soon it answers a tap. Needs Chromium.

python -m benchmarks.board [--taps N]
"""

import argparse
import json
import statistics
import tempfile
from collections import Counter
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.tables import OPENING, Table
from tests.support.services import program
from tests.support.site import Site

FRAME_MS = 1000 / 60
# Fifteen checkers on fifteen points with 1-1 to play: about as large as a graph of plays gets.
SCATTERED = dict.fromkeys(range(7, 22), 1)

# Leaves marks in the trace as the finger comes down and once the next frame has been painted.
STOPWATCH = """() => {
  window.answers = [];
  const drawn = () => [...document.querySelectorAll(".checker")].map((c) => c.dataset.point).join();
  let before = "";
  addEventListener("pointerdown", () => {
    before = drawn();
    console.timeStamp("touched");
  }, true);
  addEventListener("pointerup", () => requestAnimationFrame(() => {
    const answered = drawn() !== before;
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      console.timeStamp("painted");
      answers.push(answered);
    };
    channel.port2.postMessage(null);
  }));
}"""


def open_page(browser: Browser, site: Site, person: Any) -> Page:
    context = browser.new_context(
        viewport={"width": 390, "height": 844},
        device_scale_factor=2,
        has_touch=True,
        base_url=site.url,
    )
    cookies = person.pages.cookies.items()
    context.add_cookies([{"name": name, "value": text, "url": site.url} for name, text in cookies])
    return context.new_page()


def weigh(page: Page, table: Table) -> None:
    table.open_in(page)
    entries = page.evaluate(
        """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
          .filter((entry) => entry.initiatorType !== "fetch")
          .map((entry) => [entry.name, entry.encodedBodySize, entry.decodedBodySize])"""
    )
    sent: Counter[str] = Counter()
    for name, size, _ in entries:
        sent[name.rpartition(".")[2] if name.endswith(("js", "css", "svg")) else "html"] += size
    parts = ", ".join(f"{kind} {size / 1000:.1f}" for kind, size in sent.most_common())
    plain = sum(size for _, _, size in entries)
    print(f"A first visit: {sent.total() / 1000:.1f} kB as sent, of at most 150 ({parts})")
    print(f"  {len(entries)} files, {plain / 1000:.0f} kB unpacked")


def time_taps(browser: Browser, page: Page, table: Table, point: int, count: int) -> str:
    board = table.open_in(page, "touch")
    spot = board.spot(point)
    page.evaluate(STOPWATCH)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    for done in range(count):
        board.point_at(*spot)
        page.wait_for_function("(done) => answers.length > done", arg=done, polling=50)
        for _ in range(2):
            page.keyboard.press("Backspace")
        page.wait_for_function("() => !document.getAnimations().length", polling=50)
    trace = json.loads(browser.stop_tracing())["traceEvents"]
    marks = sorted((each for each in trace if each["name"] == "TimeStamp"), key=lambda e: e["ts"])
    # "tts" is the thread's own CPU time, which other work on the machine leaves alone.
    times = [
        (painted["tts"] - touched["tts"]) / 1000
        for touched, painted in zip(marks[::2], marks[1::2], strict=True)
    ]
    median, high = (
        statistics.median(times),
        statistics.quantiles(times, n=20, method="inclusive")[-1],
    )
    answered = sum(page.evaluate("answers"))
    return f"{median:7.1f} {high:6.1f} {max(times):6.1f}  {answered} of {count}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=60)
    count = parser.parse_args().taps
    cases = [
        ("baseline: a tap that moves nothing", OPENING, (3, 1), 2),
        ("a checker, opening 3-1", OPENING, (3, 1), 8),
        ("a point made, opening 3-1", OPENING, (3, 1), 5),
        ("a checker, 1-1 with 15 blots", SCATTERED, (1, 1), 13),
    ]
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as tool:
        chromium = program("chromium", "chromium-browser", "google-chrome")
        browser = tool.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        ann, bob = site.person("ann"), site.person("bob")

        def table_at(mine: dict[int, int], dice: tuple[int, int]) -> Any:
            theirs = OPENING if mine is OPENING else {2: 15}
            return Table(site, None, ann, bob).start(mine, theirs, dice)

        weigh(open_page(browser, site, ann), table_at(OPENING, (3, 1)))
        print(f"\nMain-thread CPU in ms, from touch to painted frame; a frame is {FRAME_MS:.1f}")
        print(f"{'':36} {'median':>7} {'95%':>6} {'worst':>6}  moved in the next frame")
        for name, mine, dice, point in cases:
            page = open_page(browser, site, ann)
            print(f"{name:36} {time_taps(browser, page, table_at(mine, dice), point, count)}")
            page.context.close()


if __name__ == "__main__":
    main()
