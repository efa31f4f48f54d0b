/** What gestures mean: while a turn is being played, and while a position is being set up. */
/** @import { Gestures } from "./pointer.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Edge, Position, Spot } from "./types.js" */
/** @import { View } from "./view.js" */
import { CHECKER, inside } from "./geometry.js";
import { PACE } from "./motion.js";
import { BAR, OFF, withCheckers } from "./position.js";

/**
 * @param {View} view
 * @param {Turn} turn
 * @param {{advance(edges: Edge[]): void, touchDice(): void, refuse(start: number, end: number | null): void,
 *   miss(spot: Spot): void}} board
 * @returns {Gestures}
 */
export function moveInput(view, turn, board) {
  const { stage, checkers } = view;
  const { seat } = turn;
  const pointAt = (/** @type {Spot} */ spot) => stage.geometry.pointAt(stage.near(seat), spot);
  const onDice = (/** @type {Spot} */ spot) => inside(stage.geometry.diceArea(stage.near(seat)), spot);
  /**
   * The point whose checker is under a spot.
   * @param {Spot | null} spot
   */
  const sourceAt = (spot) => {
    const point = spot && !onDice(spot) ? pointAt(spot) : null;
    return point !== null && point !== OFF && turn.position[seat][point] ? point : null;
  };
  let hinted = "";

  /** @param {number | null} source @param {number | null} aimedAt */
  function hint(source, aimedAt = null) {
    const wanted = source === null ? "" : [source, aimedAt, turn.text].join();
    if (wanted === hinted) return;
    hinted = wanted;
    view.hint(seat, source === null ? [] : [...turn.destinations(source).keys()], aimedAt);
  }

  /** @type {Gestures["tap"]} */
  function tap(spot, secondary) {
    if (onDice(spot)) return board.touchDice();
    const point = pointAt(spot);
    const edges = point === null ? null : turn.tap(point, secondary);
    const source = sourceAt(spot);
    if (edges) board.advance(edges);
    else if (source !== null) board.refuse(source, null);
    else board.miss(spot);
  }

  return {
    tap,
    hover(spot) {
      const source = sourceAt(spot);
      hint(source);
      view.top.classList.toggle(
        "pointing",
        Boolean(spot && onDice(spot)) || turn.sources.includes(source ?? -1),
      );
    },
    drag(from, to) {
      const source = sourceAt(from);
      if (source === null) return;
      checkers.carry(seat, source, to);
      hint(source, pointAt(to));
    },
    drop(from, to) {
      const source = sourceAt(from);
      const end = to && pointAt(to);
      checkers.release(PACE.own);
      // A hurried tap slides a little.
      if (to && end === pointAt(from) && Math.hypot(to.x - from.x, to.y - from.y) < CHECKER * 0.7)
        return tap(from, false);
      if (source === null || end === null || end === source) return;
      const edges = turn.destinations(source).get(end);
      if (edges) board.advance(edges);
      else board.refuse(source, end);
    },
  };
}

/**
 * A click fills a point up to the pointer, and a click on its top checker takes that one away.
 * Past the fifth place, each click adds one more.
 * @param {View} view
 * @param {number} seat  Whose checkers the primary button places; the secondary places the other's.
 * @param {(position: Position) => void} change
 * @returns {Gestures}
 */
export function setUpInput(view, seat, change) {
  const { stage, checkers } = view;
  const pointAt = (/** @type {number} */ owner, /** @type {Spot} */ spot) =>
    stage.geometry.pointAt(stage.near(owner), spot);
  /** @param {Spot} spot */
  const heldAt = (spot) =>
    [seat, 1 - seat]
      .map((owner) => ({ owner, point: pointAt(owner, spot) ?? -1 }))
      .find(({ owner, point }) => view.scene.position[owner][point] > 0);

  return {
    hover() {},
    tap(spot, secondary) {
      const owner = secondary ? 1 - seat : seat;
      const point = pointAt(owner, spot);
      if (point === null || point === OFF) return;
      const { position } = view.scene;
      const [present, capacity] = [position[owner][point], stage.geometry.capacity(point)];
      const reached = Math.max(stage.geometry.countAt(point, spot), point === BAR ? 1 : 0);
      let count = reached;
      if (reached > capacity) count = Math.max(present, capacity) + 1;
      else if (reached === Math.min(present, capacity)) count = Math.max(present - 1, 0);
      change(withCheckers(position, owner, point, count));
    },
    drag(from, to) {
      const held = heldAt(from);
      if (held && held.point !== OFF) checkers.carry(held.owner, held.point, to);
    },
    drop(from, to) {
      checkers.release(PACE.own);
      const held = heldAt(from);
      if (!held || !to) return;
      const { owner, point } = held;
      const end = pointAt(owner, to) ?? OFF;
      let { position } = view.scene;
      if (point !== OFF) position = withCheckers(position, owner, point, position[owner][point] - 1);
      change(end === OFF ? position : withCheckers(position, owner, end, position[owner][end] + 1));
    },
  };
}
