/** Passing messages, and what a screen reader hears. */
import { find, make, setText } from "../site/dom.js";

/** Milliseconds. */
const READING_TIME = 4000;
const LINES_KEPT = 40;

let timer = 0;

/**
 * Shows a message for a few seconds; an empty one takes it away.
 * @param {string} text
 */
export function flash(text) {
  const notice = find("#flash");
  setText(notice, text);
  clearTimeout(timer);
  if (text) timer = setTimeout(() => flash(""), READING_TIME);
}

/**
 * Adds a line to the log that screen readers speak.
 * @param {string} text
 */
export function announce(text) {
  if (!text) return;
  const log = find("#narration");
  log.append(make("p", text));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}
