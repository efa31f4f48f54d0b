/**
 * Animation. Everything is put in its final place first, so that skipping the motion loses nothing.
 */
/** @import { Spot } from "./types.js" */
import { at } from "./svg.js";

/** Milliseconds. */
export const PACE = { own: 150, shown: 270, tumble: 380 };

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether to skip motion: by the reader's wish, or because nobody is looking. */
export const still = () => reduced.matches || document.hidden;

/**
 * Waits for a motion of this length, if there is motion.
 * @param {number} duration
 * @returns {Promise<void>}
 */
export const settle = (duration) =>
  still() ? Promise.resolve() : new Promise((done) => setTimeout(done, duration));

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 * @param {number} delay
 */
export function animate(element, frames, duration, delay = 0) {
  if (still() || !duration) return null;
  return element.animate(frames, {
    duration,
    delay,
    fill: "backwards",
    easing: "cubic-bezier(.25, .6, .3, 1)",
  });
}

/** @type {WeakMap<Element, Animation>} */
const gliding = new WeakMap();

/**
 * Moves an element, from wherever it is seen now.
 * @param {SVGElement} element
 * @param {Spot} spot
 * @param {number} duration
 * @param {number} delay
 */
export function glide(element, spot, duration = 0, delay = 0) {
  const running = gliding.get(element);
  const from =
    running?.playState === "running" ? getComputedStyle(element).transform : element.style.transform;
  running?.cancel();
  element.style.transform = at(spot);
  if (!from || from === element.style.transform) return;
  const animation = animate(element, [{ transform: from }, { transform: at(spot) }], duration, delay);
  if (animation) gliding.set(element, animation);
}
