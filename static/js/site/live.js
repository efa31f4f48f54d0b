/**
 * Keeps a page up to date. An element with an `id` and `data-live="topic ..."` is fetched again,
 * from its `data-src` or the page's own URL, when the server says that a topic has changed, and
 * every `data-every` seconds if it has that. `live:updated` is then sent to the document, and
 * if anything differed, `live:changing` and `live:changed` just before and after the change.
 */

import { TOKENS } from "./fields.js";
import { isSending } from "./forms.js";
import { announce, markTitle } from "./notifications.js";
import { patch } from "./patch.js";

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
  const response = await fetch(url, { cache: "no-store", headers: { "X-Live-Update": "1" } });
  // The page is gone, or no longer for this reader. One who deleted it is already on the way out.
  if (response.status === 404 && url === location.href && !isSending())
    location.replace(location.pathname + location.search);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const changed = stale.flatMap(({ id }) => {
    const fresh = page.getElementById(id);
    return fresh && rendered.get(id) !== comparable(fresh) ? [{ id, fresh, html: comparable(fresh) }] : [];
  });
  if (!changed.length) return;
  document.dispatchEvent(new CustomEvent("live:changing"));
  for (const { id, fresh, html } of changed) {
    const region = document.getElementById(id);
    rendered.set(id, html);
    // A region inside another is patched with it.
    const inner = changed.some((outer) => outer.id !== id && document.getElementById(outer.id)?.contains(region));
    if (region && !inner) patch(region, fresh);
  }
  document.dispatchEvent(new CustomEvent("live:changed"));
}

function afterRender() {
  markTitle(Number(document.getElementById("waiting")?.dataset.count));
  const onwards = document.querySelector("a[data-follow]");
  if (onwards instanceof HTMLAnchorElement) location.replace(onwards.href);
}
