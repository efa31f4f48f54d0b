/**
 * A tap is meant for what was there when the finger set off. So when a page load or a live update
 * puts a button where another control was, the button ignores taps for a moment. A button that has
 * not moved, or that has come to an empty place, works at once, and so does the keyboard.
 *
 * The page is not drawn until this has run, so it imports little.
 */
/** @import { Field } from "./fields.js" */
import { meaningOf } from "./fields.js";

/** Milliseconds: how long a button is deaf, and how long a page may take to follow the one before. */
const DEAF_FOR = 1000;
const REMEMBERED_FOR = 10_000;
const STORED_AS = "bgsite.controls";

const CONTROLS = "button, a[href], input:not([type=hidden]), select, summary";
/** The controls that do something, where others only lead somewhere. */
const ACTING = "form[method=post] button:not([type=button]), a[href$='?ready=1']";

/** @typedef {{meaning: string, box: DOMRect, deafUntil: number}} Place */

/** @type {WeakMap<Element, number>} */
const deafUntil = new WeakMap();
/** @type {Place[]} */
let before = [];
/** Where the last tap was. Whatever lies there on the next page would get the rest of a double tap. */
let tapped = /** @type {Place[]} */ ([]);

/** @param {Element} control @returns {Place} */
function placeOf(control) {
  const meaning = "form" in control ? meaningOf(/** @type {Field} */ (control)) : control.getAttribute("href");
  return { meaning: meaning ?? "", box: control.getBoundingClientRect(), deafUntil: deafUntil.get(control) ?? 0 };
}

/** @param {string} selector */
const inSight = (selector) =>
  [...document.querySelectorAll(selector)].filter((control) => {
    const { top, bottom, width } = control.getBoundingClientRect();
    return width && bottom > 0 && top < innerHeight && !control.matches("details:not([open]) > :not(summary) *");
  });

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @param {Place[]} places  Where the controls were. */
function guard(places) {
  for (const control of inSight(ACTING)) {
    const { meaning, box } = placeOf(control);
    const ends = places
      .filter((place) => overlap(place.box, box))
      .map((place) => (place.meaning === meaning ? place.deafUntil : Date.now() + DEAF_FOR));
    const until = Math.max(0, ...ends);
    if (until > Date.now()) deafen(control, until);
  }
}

/** Has a control ignore taps, as when it has just changed its meaning. @param {Element} control */
export function deafen(control, until = Date.now() + DEAF_FOR) {
  deafUntil.set(control, until);
  control.setAttribute("aria-disabled", "true");
  setTimeout(() => {
    if (deafUntil.get(control) !== until) return;
    deafUntil.delete(control);
    control.removeAttribute("aria-disabled");
  }, until - Date.now());
}

/** @param {MouseEvent} event */
function filterTap(event) {
  // A click that the keyboard makes has no `detail`.
  const control = event.detail && event.target instanceof Element && event.target.closest(CONTROLS);
  if (!control) return;
  if (deafUntil.has(control)) {
    event.preventDefault();
    event.stopPropagation();
  } else tapped = [{ ...placeOf(control), meaning: "" }];
}

function remember() {
  const places = inSight(CONTROLS).map(placeOf);
  sessionStorage.setItem(STORED_AS, JSON.stringify({ path: location.pathname, at: Date.now(), tapped, places }));
}

function recall() {
  const last = JSON.parse(sessionStorage.getItem(STORED_AS) ?? "null");
  if (!last || Date.now() > last.at + REMEMBERED_FOR) return;
  guard(last.path === location.pathname ? [...last.tapped, ...last.places] : last.tapped);
}

document.addEventListener("click", filterTap, true);
document.addEventListener("live:changing", () => (before = inSight(CONTROLS).map(placeOf)));
document.addEventListener("live:changed", () => guard(before));
try {
  recall();
  addEventListener("pagehide", remember);
} catch {
  // A browser that refuses cookies refuses storage too, and can send no form.
}
