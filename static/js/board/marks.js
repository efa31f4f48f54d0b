/** What is drawn on the board to explain it: destinations, the last play, lit points and arrows. */
/** @import { Stage } from "./stage.js" */
/** @import { Move, Position, Spot } from "./types.js" */
import { BAR, OFF, across, journeys } from "./position.js";
import { triangle } from "./surface.js";
import { svg } from "./svg.js";

/**
 * A point, the bar or a tray, lit up.
 * @param {Stage} stage
 * @param {number} seat
 * @param {number} point
 * @param {string} kind
 */
export function litPoint(stage, seat, point, kind) {
  const near = stage.near(seat);
  const attributes = { class: `lit ${kind}`, "data-point": point };
  if (point === OFF || point === BAR)
    return svg("rect", { ...stage.geometry.area(near, point), rx: 6, ...attributes });
  return svg("path", { d: triangle(stage.geometry, near ? point : across(point)), ...attributes });
}

/**
 * A ring where a checker would land.
 * @param {Stage} stage
 * @param {Position} position
 * @param {number} seat
 * @param {number} point
 */
export function landing(stage, position, seat, point) {
  const { x, y } = stage.spot(seat, point, position[seat][point]);
  return svg("circle", { cx: x, cy: y, r: 42, class: "landing" });
}

/**
 * Rings where the checkers of a play stood.
 * @param {Stage} stage
 * @param {Position} after
 * @param {number} seat
 * @param {Move[]} moves
 */
export function footprints(stage, after, seat, moves) {
  const heights = [...after[seat]];
  return journeys(moves).map(([start]) => {
    const { x, y } = stage.spot(seat, start, heights[start]++);
    return svg("circle", { cx: x, cy: y, r: 40, class: "footprint" });
  });
}

/** @param {Spot} from @param {Spot} to @param {string} kind */
function arrow(from, to, kind) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = length - 52;
  return svg("path", {
    d: `M30-7a7 7 0 0 0 0 14L${neck} 11V30L${length - 4} 0L${neck}-30V-11Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${angle})`,
    class: `arrow ${kind}`,
  });
}

/**
 * An arrow for each step of a play that is yet to be made.
 * @param {Stage} stage
 * @param {Position} before
 * @param {{seat: number, moves: Move[], kind?: string}} play
 */
export function arrows(stage, before, { seat, moves, kind = "best" }) {
  const heights = [...before[seat]];
  return moves.map(([start, end]) =>
    arrow(
      stage.spot(seat, start, Math.max(0, --heights[start])),
      stage.spot(seat, end, heights[end]++),
      kind,
    ),
  );
}

/**
 * One long arrow round the board, the way that a seat's checkers travel.
 * @param {Stage} stage
 * @param {number} seat
 */
export function wayHome(stage, seat) {
  const { height, fieldHeight } = stage.geometry;
  const [from, turn] = [24, 15].map((point) => stage.spot(seat, point, 0).x);
  const [radius, inwards] = [fieldHeight * 0.13, Math.sign(turn - from)];
  const reach = stage.near(seat) ? radius : -radius;
  const [out, back, neck] = [height / 2 - reach, height / 2 + reach, from + inwards * 60];
  const bend = `A${radius} ${radius} 0 0 ${Number(inwards * reach > 0)} ${turn} ${back}`;
  return svg("path", {
    d: `M${from} ${out}H${turn}${bend}H${from}M${neck} ${back - 42}L${from} ${back}L${neck} ${back + 42}`,
    class: "way-home",
  });
}
