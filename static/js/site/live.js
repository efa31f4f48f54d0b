/**
 * Keeps a page up to date. An element with an `id` and `data-live="topic ..."` is fetched again,
 * from its `data-src` or the page's own URL, when the server says that a topic has changed, and
 * every `data-every` seconds if it has that. `live:updated` is then sent to the document, and
 * if anything differed, `live:changing` and `live:changed` just before and after the change.
 *
 * With `data-part` and `data-stamp` it is one of `common.live.parts`, and hears only of changes to
 * itself. A shared part arrives on the socket, with no fetch. As that cannot know its reader, the
 * page says who they are with `data-marks="names"`, and whatever is `data-of` one becomes `.mine`.
 */

import { TOKENS } from "./fields.js";
import { isSending } from "./forms.js";
import { announce, markTitle } from "./notifications.js";
import { patch } from "./patch.js";
import { isReachable } from "./reachable.js";

const SETTLE_MS = 150;

/** @type {Set<string>} */
const due = new Set();
let refreshing = false;
/** Pushed parts are unpacked in the order that they came. */
let arriving = Promise.resolve();

/** @returns {HTMLElement[]} */
const regions = () => Array.from(document.querySelectorAll("[data-live][id]"));

/** @param {HTMLElement} region */
const topicsOf = (region) => (region.dataset.live ?? "").split(" ").filter(Boolean);

/** Those that are fetched after any change to their topics. */
const wholes = () => regions().filter((region) => !region.dataset.part);

/** @param {{topic: string, part: string}} wanted */
const partsNamed = ({ topic, part }) =>
  regions().filter(({ dataset }) => dataset.live === topic && dataset.part === part);

export function goLive() {
  markOwn();
  afterRender();
  if (!regions().length) return;
  connect(0);
  for (const region of regions()) {
    const seconds = Number(region.dataset.every);
    if (seconds) setInterval(() => document.hidden || refresh([region]), seconds * 1000);
  }
  document.addEventListener("visibilitychange", () => document.hidden || refresh(regions()));
}

/** @param {number} failures */
function connect(failures) {
  const url = new URL("/ws/live/", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  for (const topic of new Set(wholes().flatMap(topicsOf))) url.searchParams.append("topic", topic);
  for (const { dataset: { live, part, stamp } } of regions())
    if (part) url.searchParams.append("part", `${live} ${part} ${stamp}`);
  const socket = new WebSocket(url);
  socket.onmessage = ({ data }) => {
    if (data instanceof Blob) {
      arriving = arriving.then(() => receive(data)).catch(reportError);
      return;
    }
    const message = JSON.parse(data);
    failures = 0;
    if (message.type === "hello") {
      // Something may have changed between the rendering of the page and now.
      refresh(wholes());
      document.documentElement.dataset.connected = "";
    } else if (message.type === "notification") {
      announce(message.text, message.url);
    } else if (message.type === "changed" && message.part) {
      refresh(partsNamed(message));
    } else if (message.type === "changed" && !regions().flatMap(topicsOf).includes(message.about)) {
      refresh(wholes().filter((region) => topicsOf(region).includes(message.topic)));
    }
  };
  socket.onclose = () => {
    delete document.documentElement.dataset.connected;
    reconnect(failures);
  };
}

/** @param {number} failures */
function reconnect(failures) {
  const wait = Math.min(500 * 2 ** failures, 8000) * (1 + Math.random());
  setTimeout(async () => ((await isReachable()) ? connect : reconnect)(failures + 1), wait);
}

/** @param {HTMLElement[]} stale */
function refresh(stale) {
  for (const region of stale) due.add(region.id);
  if (refreshing) return;
  const ready = regions().filter((region) => due.has(region.id));
  if (!ready.length) return;
  refreshing = true;
  for (const region of ready) due.delete(region.id);
  const sources = new Set(ready.map(sourceOf));
  const loads = [...sources].map((url) => load(url, ready.filter((each) => sourceOf(each) === url)));
  void Promise.allSettled(loads).then(() => {
    afterRender();
    document.dispatchEvent(new CustomEvent("live:updated"));
    setTimeout(() => {
      refreshing = false;
      refresh([]);
    }, SETTLE_MS);
  });
}

/** @param {HTMLElement} region */
const sourceOf = (region) => region.dataset.src ?? location.href;

/** What the server last sent for each region, so that an unchanged one is left alone. */
const rendered = new Map(regions().map((region) => [region.id, comparable(region)]));

/** @param {HTMLElement} region */
function comparable(region) {
  return region.outerHTML.replace(new RegExp(`name="(${TOKENS.join("|")})" value="\\w*"`, "g"), "");
}

/**
 * @param {string} url
 * @param {HTMLElement[]} stale
 */
async function load(url, stale) {
  const before = new Map(regions().map(({ id, dataset }) => [id, dataset.stamp]));
  const response = await fetch(url, { cache: "no-store", headers: { "X-Live-Update": document.visibilityState } });
  // The page is gone, or no longer for this reader. One who deleted it is already on the way out.
  if (response.status === 404 && url === location.href && !isSending())
    location.replace(location.pathname + location.search);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A part that was pushed meanwhile may be newer than this page's.
  for (const region of regions())
    if (region.dataset.stamp !== before.get(region.id)) page.getElementById(region.id)?.replaceWith(region.cloneNode(true));
  show(stale.flatMap(({ id }) => page.getElementById(id) ?? []));
}

/** @param {Blob} frame */
async function receive(frame) {
  const pushed = await new Response(frame.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  show(
    partsNamed(pushed).map((region) => {
      const fresh = /** @type {HTMLElement} */ (region.cloneNode());
      fresh.dataset.stamp = pushed.stamp;
      fresh.innerHTML = pushed.html;
      return fresh;
    }),
  );
  document.dispatchEvent(new CustomEvent("live:updated"));
}

/** @param {HTMLElement[]} renderings */
function show(renderings) {
  const changed = renderings
    .map((fresh) => ({ id: fresh.id, fresh, html: comparable(fresh) }))
    .filter(({ id, html }) => rendered.get(id) !== html);
  if (!changed.length) return;
  document.dispatchEvent(new CustomEvent("live:changing"));
  for (const { id, fresh, html } of changed) {
    const region = document.getElementById(id);
    rendered.set(id, html);
    // A region inside another is patched with it.
    const inner = changed.some((outer) => outer.id !== id && document.getElementById(outer.id)?.contains(region));
    if (region && !inner) patch(region, fresh);
  }
  markOwn();
  document.dispatchEvent(new CustomEvent("live:changed"));
}

function markOwn() {
  const own = document.querySelector("[data-marks]")?.getAttribute("data-marks") ?? "";
  const marked = own.split(" ").map((name) => `[data-of~="${name}"]`).join();
  for (const element of document.querySelectorAll("[data-of]"))
    element.classList.toggle("mine", element.matches(marked));
}

function afterRender() {
  markTitle(Number(document.getElementById("waiting")?.dataset.count));
  const onwards = document.querySelector("a[data-follow]");
  if (onwards instanceof HTMLAnchorElement) location.replace(onwards.href);
}
