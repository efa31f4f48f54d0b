/**
 * Keeps a page up to date. An element with an `id` and `data-live="topic ..."` is fetched again,
 * from its `data-src` or the page's own URL, when the server says that a topic has changed, and
 * every `data-every` seconds if it has that. `live:updated` is then sent to the document.
 */

import { announce, markTitle } from "./notifications.js";

const SETTLE_MS = 150;

/** @type {Set<string>} */
const due = new Set();
let refreshing = false;

/** @returns {HTMLElement[]} */
const regions = () => Array.from(document.querySelectorAll("[data-live][id]"));

/** @param {HTMLElement} region */
const topicsOf = (region) => (region.dataset.live ?? "").split(" ").filter(Boolean);

export function goLive() {
  afterRender();
  if (!regions().length) return;
  connect(0);
  for (const region of regions()) {
    const seconds = Number(region.dataset.every);
    if (seconds) setInterval(() => document.hidden || refresh([region]), seconds * 1000);
  }
  document.addEventListener("visibilitychange", () => document.hidden || refresh(regions()));
  document.addEventListener("focusout", () => setTimeout(refresh, SETTLE_MS, []));
}

/** @param {number} failures */
function connect(failures) {
  const url = new URL("/ws/live/", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  for (const topic of new Set(regions().flatMap(topicsOf))) url.searchParams.append("topic", topic);
  const socket = new WebSocket(url);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    failures = 0;
    if (message.type === "hello") {
      // Something may have changed between the rendering of the page and now.
      refresh(regions());
      document.documentElement.dataset.connected = "";
    } else if (message.type === "notification") {
      announce(message.text, message.url);
    } else if (message.type === "changed" && !regions().flatMap(topicsOf).includes(message.about)) {
      refresh(regions().filter((region) => topicsOf(region).includes(message.topic)));
    }
  };
  socket.onclose = () => {
    delete document.documentElement.dataset.connected;
    setTimeout(connect, Math.min(500 * 2 ** failures, 8000) * (1 + Math.random()), failures + 1);
  };
}

/** @param {HTMLElement[]} stale */
function refresh(stale) {
  for (const region of stale) due.add(region.id);
  if (refreshing) return;
  const ready = regions().filter((region) => due.has(region.id) && !isBeingTypedIn(region));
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

/** @param {HTMLElement} region */
function isBeingTypedIn(region) {
  const focus = document.activeElement;
  return region.contains(focus) && Boolean(focus?.matches("input:not([readonly]), select, textarea"));
}

/** What the server last sent for each region, so that an unchanged one is left alone. */
const rendered = new Map(regions().map((region) => [region.id, comparable(region)]));

/** @param {HTMLElement} region */
function comparable(region) {
  return region.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w*"/g, "");
}

/**
 * @param {string} url
 * @param {HTMLElement[]} stale
 */
async function load(url, stale) {
  const response = await fetch(url, { cache: "no-store", headers: { "X-Live-Update": "1" } });
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const { id } of stale) {
    const [region, fresh] = [document.getElementById(id), page.getElementById(id)];
    if (!region || !fresh || rendered.get(id) === comparable(fresh)) continue;
    if (isBeingTypedIn(region)) {
      due.add(id);
    } else {
      rendered.set(id, comparable(fresh));
      swap(region, fresh);
    }
  }
}

/**
 * Replace a region, keeping what the reader did to it: open folds, scrolling and focus.
 * @param {HTMLElement} region
 * @param {HTMLElement} fresh
 */
function swap(region, fresh) {
  const kept = [region, ...region.querySelectorAll("[id]")].map((element) => ({
    id: element.id,
    open: element instanceof HTMLDetailsElement && element.open,
    left: element.scrollLeft,
    top: element.scrollTop,
    focused: element === document.activeElement,
  }));
  region.replaceWith(fresh);
  for (const { id, open, left, top, focused } of kept) {
    const element = document.getElementById(id);
    if (open) element?.setAttribute("open", "");
    if (left || top) element?.scrollTo(left, top);
    if (focused) element?.focus({ preventScroll: true });
  }
}

function afterRender() {
  markTitle(Number(document.getElementById("waiting")?.dataset.count));
  const onwards = document.querySelector("a[data-follow]");
  if (onwards instanceof HTMLAnchorElement) location.replace(onwards.href);
}
