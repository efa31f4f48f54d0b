/** Positions and plays in words, for a screen reader. */
/** @import { Move, Position } from "./types.js" */
import { BAR, OFF, across } from "./position.js";
import { gettext } from "./text.js";

/** @param {number} point */
const spoken = (point) =>
  point === BAR ? gettext("the bar") : point === OFF ? gettext("off") : String(point);

/** @param {Move[]} moves */
export function sayPlay(moves) {
  return moves
    .map(([start, end, hit]) => {
      const points = { start: spoken(start), end: spoken(end) };
      if (end === OFF) return gettext("%(start)s off", points);
      return hit ? gettext("%(start)s to %(end)s, hitting", points) : gettext("%(start)s to %(end)s", points);
    })
    .join(", ");
}

/**
 * Where a seat's checkers are, by the point numbers of the seat that is listening.
 * @param {Position} position
 * @param {number} seat
 * @param {number} listener
 */
export function sayCheckers(position, seat, listener) {
  const parts = [];
  for (let point = BAR; point >= OFF; point--) {
    const count = position[seat][point];
    if (!count) continue;
    const number = seat === listener || point === BAR ? point : across(point);
    parts.push(
      point === OFF
        ? gettext("%(count)s off", { count })
        : gettext("%(count)s on %(point)s", { count, point: spoken(number) }),
    );
  }
  return parts.join(", ");
}
