/** Turns mouse, pen and finger into hovers, taps and drags, in the board's own units. */
/** @import { Spot } from "./types.js" */

/**
 * @typedef {object} Gestures
 * @property {(spot: Spot | null) => void} hover  Also called for a finger that rests.
 * @property {(spot: Spot, secondary: boolean) => void} tap
 * @property {(from: Spot, to: Spot) => void} drag
 * @property {(from: Spot, to: Spot | null) => void} drop  `to` is null if the browser took the gesture away.
 */

/** A press that wanders fewer pixels than this is still a tap. */
const SLACK = 8;
/** Milliseconds. A finger that rests this long is looking, and a quick tap is spared the flicker. */
const HOLD = 130;

/**
 * @param {SVGSVGElement} surface
 * @param {Gestures} gestures
 */
export function watchPointer(surface, gestures) {
  /** @type {{id: number, x: number, y: number, spot: Spot, dragging: boolean} | null} */
  let press = null;

  /** @param {PointerEvent} event @returns {Spot} */
  function spotOf(event) {
    const box = surface.getBoundingClientRect();
    const scale = surface.viewBox.baseVal.width / box.width;
    return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
  }

  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button === 1) return;
    press = { id: event.pointerId, x: event.clientX, y: event.clientY, spot: spotOf(event), dragging: false };
    surface.setPointerCapture(event.pointerId);
    const held = press;
    setTimeout(() => press === held && !held.dragging && gestures.hover(held.spot), HOLD);
  });

  surface.addEventListener("pointermove", (event) => {
    if (!press) return gestures.hover(spotOf(event));
    if (press.id !== event.pointerId) return;
    press.dragging ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLACK;
    if (press.dragging) gestures.drag(press.spot, spotOf(event));
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    if (press?.id !== event.pointerId) return;
    const { spot, dragging } = press;
    press = null;
    if (event.type === "pointercancel") gestures.drop(spot, null);
    else if (dragging) gestures.drop(spot, spotOf(event));
    else gestures.tap(spot, event.button === 2);
    gestures.hover(event.pointerType === "mouse" ? spotOf(event) : null);
  }

  surface.addEventListener("pointerup", lift);
  surface.addEventListener("pointercancel", lift);
  surface.addEventListener("pointerleave", () => press || gestures.hover(null));
  // Left to the browser, a quick drag becomes an unseen fling, and the next tap only stops that.
  for (const type of ["contextmenu", "touchmove"]) {
    surface.addEventListener(
      type,
      (event) => event.cancelable && surface.closest(".board.active") && event.preventDefault(),
      { passive: false },
    );
  }
}
