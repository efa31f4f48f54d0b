/** Arithmetic on positions. Nothing here knows what is legal. */
/** @import { Move, Position } from "./types.js" */

export const OFF = 0;
export const BAR = 25;
export const CHECKERS = 15;

/** @returns {Position} */
export function startingPosition() {
  const side = Array(26).fill(0);
  Object.assign(side, { 24: 2, 13: 5, 8: 3, 6: 5 });
  return [side, [...side]];
}

/**
 * The same point by the other player's numbers.
 * @param {number} point
 */
export const across = (point) => 25 - point;

/** @param {number[]} side */
export const pipCount = (side) => side.reduce((sum, count, point) => sum + count * point, 0);

/**
 * @param {Position} position
 * @param {number} seat
 * @param {Move[]} moves
 * @returns {Position}
 */
export function afterMoves(position, seat, moves) {
  const after = position.map((side) => [...side]);
  for (const [start, end, hit] of moves) {
    after[seat][start] -= 1;
    after[seat][end] += 1;
    if (hit) {
      after[1 - seat][across(end)] -= 1;
      after[1 - seat][BAR] += 1;
    }
  }
  return after;
}

/**
 * The position from which these moves led to this one.
 * @param {Position} position
 * @param {number} seat
 * @param {Move[]} moves
 * @returns {Position}
 */
export function beforeMoves(position, seat, moves) {
  const onceMore = afterMoves(position, seat, moves);
  return position.map((side, owner) => side.map((count, point) => 2 * count - onceMore[owner][point]));
}

/**
 * Joins the steps of each checker into the points that it visits: 24/18 18/13 gives [24, 18, 13].
 * @param {Move[]} moves
 */
export function journeys(moves) {
  /** @type {number[][]} */
  const paths = [];
  for (const [start, end] of moves) {
    const path = paths.find((points) => points.at(-1) === start);
    if (path) path.push(end);
    else paths.push([start, end]);
  }
  return paths;
}

/**
 * The position with `count` of a seat's checkers on a point, as far as that seat has any to spare.
 * Checkers come from the tray and go back to it, the other seat's on that point included.
 * @param {Position} position
 * @param {number} seat
 * @param {number} point
 * @param {number} count
 * @returns {Position}
 */
export function withCheckers(position, seat, point, count) {
  const after = position.map((side) => [...side]);
  const [mine, theirs] = [after[seat], after[1 - seat]];
  const placed = Math.min(count, mine[point] + mine[OFF]);
  mine[OFF] += mine[point] - placed;
  mine[point] = placed;
  if (placed && point !== BAR) {
    theirs[OFF] += theirs[across(point)];
    theirs[across(point)] = 0;
  }
  return after;
}
