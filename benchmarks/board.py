"""What the match page weighs, and how soon it answers a tap. Needs Chromium.

python -m benchmarks.board [--taps N]
"""

import argparse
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

# Times the page's handlers, and the style, layout and paint of the frame that shows the answer.
STOPWATCH = """() => {
  window.taps = [];
  let work = 0, began = 0;
  const drawn = () => [...document.querySelectorAll(".checker")].map((c) => c.dataset.point).join();
  let before = "";
  for (const type of ["pointerdown", "pointerup"]) {
    addEventListener(type, () => {
      if (type === "pointerdown") [work, before] = [0, drawn()];
      began = performance.now();
    }, true);
    addEventListener(type, () => (work += performance.now() - began));
  }
  addEventListener("pointerup", () => requestAnimationFrame(() => {
    const answered = drawn() !== before;
    const frame = performance.now();
    const channel = new MessageChannel();
    channel.port1.onmessage = () => taps.push({ answered, work: work + performance.now() - frame });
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


def time_taps(page: Page, table: Table, point: int, count: int, slowdown: int) -> list[Any]:
    board = table.open_in(page, "touch")
    spot = board.spot(point)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.evaluate(STOPWATCH)
    for done in range(count):
        board.point_at(*spot)
        page.wait_for_function("(done) => taps.length > done", arg=done)
        for _ in range(2):
            page.keyboard.press("Backspace")
        page.wait_for_function("() => !document.getAnimations().length")
    taps: list[Any] = page.evaluate("taps")
    return taps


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
        browser = tool.chromium.launch(executable_path=program("chromium", "google-chrome"))
        ann, bob = site.person("ann"), site.person("bob")

        def table_at(mine: dict[int, int], dice: tuple[int, int]) -> Any:
            theirs = OPENING if mine is OPENING else {2: 15}
            return Table(site, None, ann, bob).start(mine, theirs, dice)

        weigh(open_page(browser, site, ann), table_at(OPENING, (3, 1)))
        print(f"\nMain thread, from touch to painted frame; a frame is {FRAME_MS:.1f} ms")
        print(f"{'':36} {'CPU':>4} {'median':>7} {'95%':>6} {'worst':>6}  moved in next frame")
        for slowdown in (1, 4):
            for name, mine, dice, point in cases:
                page = open_page(browser, site, ann)
                taps = time_taps(page, table_at(mine, dice), point, count, slowdown)
                page.context.close()
                times = [tap["work"] for tap in taps]
                median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                answered = sum(tap["answered"] for tap in taps)
                print(
                    f"{name:36} {f'1/{slowdown}':>4} {median:7.1f} {high:6.1f} {max(times):6.1f}"
                    f"  {answered} of {len(taps)}"
                )


if __name__ == "__main__":
    main()
