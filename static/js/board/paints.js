/** Gradients and textures. Their colours come from the theme, in board.css. */
import { svg } from "./svg.js";

let made = 0;

/** @param {[number, string][]} stops  Offsets, with the class that colours each. */
const stopsOf = (stops) => stops.map(([offset, name]) => svg("stop", { offset, class: `stop-${name}` }));

/**
 * A seamless tile of noise, as specks of shadow.
 * @param {string} id
 * @param {string} frequency
 * @param {number} size
 * @param {string} transform
 */
function texture(id, frequency, size, transform = "") {
  const noise = svg(
    "filter",
    { id: `${id}-noise`, x: 0, y: 0, width: 1, height: 1, "color-interpolation-filters": "sRGB" },
    svg("feTurbulence", {
      type: "fractalNoise",
      baseFrequency: frequency,
      numOctaves: 3,
      seed: 7,
      stitchTiles: "stitch",
    }),
    svg("feColorMatrix", { values: "0 0 0 0 .11  0 0 0 0 .05  0 0 0 0 .01  2.4 0 0 0 -.85" }),
  );
  const tile = { width: size, height: size };
  const pattern = svg(
    "pattern",
    { id, ...tile, patternUnits: "userSpaceOnUse", ...(transform && { patternTransform: transform }) },
    svg("rect", { ...tile, filter: `url(#${id}-noise)` }),
  );
  return [noise, pattern];
}

/** One board's paints. Each board has its own, so that two on a page may differ. */
export class Paints {
  #prefix = `board-${++made}`;

  constructor() {
    /**
     * @param {string} name
     * @param {Record<string, string | number>} shape
     * @param {[number, string][]} stops
     */
    const gradient = (name, shape, stops) =>
      svg(
        "r" in shape ? "radialGradient" : "linearGradient",
        { id: this.#id(name), ...shape },
        ...stopsOf(stops),
      );
    const down = { x2: 0, y2: 1 };
    const slanted = { x1: 0.25, x2: 0.75, y2: 1 };
    this.defs = svg(
      "defs",
      {},
      ...["light", "dark"].flatMap((shade) => [
        gradient(`${shade}-rim`, slanted, [
          [0, `${shade}-shine`],
          [0.45, shade],
          [1, `${shade}-shade`],
        ]),
        gradient(`${shade}-dish`, slanted, [
          [0, `${shade}-shade`],
          [0.5, shade],
          [1, `${shade}-shine`],
        ]),
        gradient(`${shade}-face`, { cx: 0.4, cy: 0.32, r: 0.85 }, [
          [0, `${shade}-shine`],
          [0.75, shade],
        ]),
      ]),
      gradient("shadow", { r: 0.5 }, [
        [0.76, "shadow"],
        [1, "clear"],
      ]),
      gradient("frame", slanted, [
        [0, "frame-shine"],
        [1, "frame"],
      ]),
      gradient("field", { r: 0.75 }, [
        [0, "field-shine"],
        [1, "field"],
      ]),
      gradient("brass", {}, [
        [0, "brass-shade"],
        [0.45, "brass"],
        [1, "brass-shade"],
      ]),
      gradient("shade-down", down, [
        [0, "shadow"],
        [1, "clear"],
      ]),
      gradient("shade-right", {}, [
        [0, "shadow"],
        [1, "clear"],
      ]),
      ...texture(this.#id("grain"), "0.09 0.0035", 600),
      ...texture(this.#id("cross-grain"), "0.09 0.0035", 600, "rotate(90)"),
      ...texture(this.#id("hide"), "0.22", 200),
    );
  }

  /** @param {string} name */
  #id(name) {
    return `${this.#prefix}-${name}`;
  }

  /**
   * The value of a `fill` attribute.
   * @param {string} name
   */
  fill(name) {
    return `url(#${this.#id(name)})`;
  }
}
