/** The empty board. It is drawn once for each size and theme, on a layer of its own. */
/** @import { Geometry } from "./geometry.js" */
/** @import { Paints } from "./paints.js" */
/** @import { Box, Look } from "./types.js" */
import { centre } from "./geometry.js";
import { BAR, OFF } from "./position.js";
import { svg } from "./svg.js";

const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

/** @param {Box} box @param {number} by @returns {Box} */
const grown = (box, by) => ({
  x: box.x - by,
  y: box.y - by,
  width: box.width + 2 * by,
  height: box.height + 2 * by,
});

/**
 * The outline of one of the near player's points.
 * @param {Geometry} geometry
 * @param {number} point
 */
export function triangle(geometry, point) {
  const { x, y, width, height } = geometry.area(true, point);
  const base = point <= 12 ? y + height : y;
  const tip = base + (point <= 12 ? -geometry.pointLength : geometry.pointLength);
  return `M${x + 3} ${base}L${x + width / 2} ${tip}L${x + width - 3} ${base}Z`;
}

/**
 * The shadows and the lit lip that make a box look sunk into the frame.
 * @param {Box} box
 * @param {Paints} paints
 */
function recess(box, paints) {
  return [
    svg("rect", { ...box, height: 24, fill: paints.fill("shade-down"), class: "recess-shade" }),
    svg("rect", { ...box, width: 16, fill: paints.fill("shade-right"), class: "recess-shade" }),
    svg("rect", { ...grown(box, 3), rx: 6, class: "recess-lip" }),
    svg("rect", { ...box, rx: 3, class: "recess-edge" }),
  ];
}

/**
 * The fold down the middle of the bar, with its two hinges.
 * @param {Geometry} geometry
 * @param {Paints} paints
 */
function fold({ width, height }, paints) {
  const hinge = (/** @type {number} */ y) =>
    svg(
      "g",
      { transform: `translate(${width / 2} ${y})`, class: "hinge" },
      svg("rect", { x: -20, y: -38, width: 40, height: 76, rx: 4, fill: paints.fill("brass") }),
      svg("path", { d: "M-5-38v76M5-38v76M-5-13h10M-5 13h10" }),
      ...[-12.5, 12.5].flatMap((cx) => [-25, 25].map((cy) => svg("circle", { cx, cy, r: 2.6 }))),
    );
  return [
    svg("path", { d: `M${width / 2} 0V${height}`, class: "fold" }),
    hinge(height * 0.2),
    hinge(height * 0.8),
  ];
}

/**
 * @param {Geometry} geometry
 * @param {Paints} paints
 * @param {Look["theme"]} theme
 */
export function drawSurface(geometry, paints, theme) {
  const whole = { x: 0, y: 0, width: geometry.width, height: geometry.height };
  const wooden = theme === "walnut";
  const halves = [geometry.half(false), geometry.half(true)];
  const wells = [geometry.area(true, OFF), geometry.area(false, OFF), geometry.cubeWell].filter(
    (box) => box !== null,
  );
  return [
    svg("rect", { ...whole, rx: 22, fill: paints.fill("frame") }),
    svg("rect", {
      ...whole,
      rx: 22,
      fill: paints.fill(wooden ? "cross-grain" : "hide"),
      class: "frame-texture",
    }),
    svg("rect", { ...grown(whole, -2), rx: 20, class: "frame-edge" }),
    ...(geometry.tall ? [] : [svg("rect", { ...grown(whole, -9), rx: 15, class: "stitches" })]),
    ...fold(geometry, paints),
    ...wells.flatMap((box) => [svg("rect", { ...box, rx: 3, class: "well" }), ...recess(box, paints)]),
    ...halves.map((box) => svg("rect", { ...box, fill: paints.fill("field") })),
    ...POINTS.map((point) =>
      svg("path", { d: triangle(geometry, point), class: point % 2 ? "point odd" : "point even" }),
    ),
    ...halves.flatMap((box) => [
      svg("rect", { ...box, fill: paints.fill(wooden ? "grain" : "hide"), class: "field-texture" }),
      ...recess(box, paints),
    ]),
    // Unpainted, these say where each of the near player's points lies, to whoever points at one.
    ...[OFF, ...POINTS, BAR].map((point) =>
      svg("rect", { ...geometry.area(true, point), class: "area", "data-point": point }),
    ),
  ];
}

/**
 * The numbers along the rails, as the near player counts.
 * @param {Geometry} geometry
 */
export function drawNumbers(geometry) {
  const offset = geometry.fieldHeight / 2 + geometry.size.rail / 2 - (geometry.tall ? 0 : 2);
  return POINTS.map((point) => {
    const spot = {
      x: centre(geometry.area(true, point)).x,
      y: geometry.height / 2 + (point <= 12 ? offset : -offset),
    };
    return svg("text", spot, String(point));
  });
}
