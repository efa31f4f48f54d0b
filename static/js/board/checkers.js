/** The checkers: told a position, they find their own way to it. */
/** @import { Stage } from "./stage.js" */
/** @import { Position, Spot } from "./types.js" */
import { animate, glide } from "./motion.js";
import { BAR, OFF } from "./position.js";
import { around, svg } from "./svg.js";

export class Checkers {
  layer = svg("g");
  #stage;
  /** By seat and point, bottom first. @type {SVGElement[][][]} */
  #piles = [];

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.clear();
  }

  clear() {
    this.layer.replaceChildren();
    this.#piles = [0, 1].map(() => Array.from({ length: 26 }, () => []));
  }

  /**
   * @param {Position} position
   * @param {number} duration
   */
  show(position, duration) {
    const arrivals = position.map((counts, seat) => this.#regroup(seat, counts));
    // A checker that is hit stays until the hitter has all but landed.
    const struck = arrivals.every((moved) => moved.length > 0);
    arrivals.forEach((moved, seat) => {
      for (const { checker, point, index } of moved) {
        const delay = struck && point === BAR ? duration * 0.6 : 0;
        this.#dress(checker, point, duration);
        if (point === BAR) this.layer.append(checker);
        glide(checker, this.#stage.spot(seat, point, index), duration, delay);
      }
    });
    for (const { checker, point } of arrivals.flat()) if (point !== BAR) this.layer.append(checker);
    this.#count();
  }

  /**
   * Marks the top checker of these points as one that can move.
   * @param {number} seat
   * @param {number[]} points
   */
  offer(seat, points) {
    const movable = new Set(points.map((point) => this.#piles[seat][point].at(-1)));
    for (const checker of this.#piles.flat(2)) checker.classList.toggle("movable", movable.has(checker));
  }

  /**
   * Marks the checkers that came to these points last.
   * @param {number} seat
   * @param {number[]} points
   */
  markMoved(seat, points) {
    const moved = new Set(
      points.flatMap((point) =>
        this.#piles[seat][point].slice(-points.filter((other) => other === point).length),
      ),
    );
    for (const checker of this.#piles.flat(2)) checker.classList.toggle("moved", moved.has(checker));
  }

  /**
   * Holds a point's top checker under the pointer.
   * @param {number} seat
   * @param {number} point
   * @param {Spot} spot
   */
  carry(seat, point, spot) {
    const checker = this.#piles[seat][point].at(-1);
    if (!checker) return;
    if (!checker.classList.contains("carried")) {
      checker.classList.add("carried");
      this.layer.append(checker);
      this.#count();
    }
    glide(checker, spot);
  }

  /**
   * Lets go of a carried checker, which slides home unless it is then moved on.
   * @param {number} duration
   */
  release(duration) {
    this.#piles.forEach((piles, seat) =>
      piles.forEach((pile, point) => {
        const checker = pile.at(-1);
        if (!checker?.classList.contains("carried")) return;
        checker.classList.remove("carried");
        glide(checker, this.#stage.spot(seat, point, pile.length - 1), duration);
      }),
    );
    this.#count();
  }

  /**
   * A shake of the head from a checker that cannot move.
   * @param {number} seat
   * @param {number} point
   */
  refuse(seat, point) {
    const disc = this.#piles[seat][point].at(-1)?.firstElementChild;
    if (disc)
      animate(
        disc,
        [0, -9, 8, -5, 0].map((x) => ({ transform: `translateX(${x}px)` })),
        260,
      );
  }

  /**
   * Moves checkers between a seat's piles until they have these counts.
   * @param {number} seat
   * @param {number[]} counts
   */
  #regroup(seat, counts) {
    const piles = this.#piles[seat];
    const spare = piles.flatMap((pile, point) => pile.splice(counts[point]));
    const moved = [];
    for (const [point, pile] of piles.entries()) {
      while (pile.length < counts[point]) {
        const checker = spare.shift() ?? this.#make(seat);
        moved.push({ checker, point, index: pile.length });
        pile.push(checker);
      }
    }
    for (const checker of spare) checker.remove();
    return moved;
  }

  /** @param {SVGElement} checker @param {number} point @param {number} duration */
  #dress(checker, point, duration) {
    const leaving = point === OFF && checker.dataset.point !== undefined;
    checker.dataset.point = String(point);
    if (!leaving) return;
    // It travels as a disc, and turns on edge as it reaches the tray.
    const [disc, slab] = checker.children;
    animate(
      disc,
      [{ visibility: "visible" }, { visibility: "visible", opacity: 1, offset: 0.9 }, { opacity: 0 }],
      duration,
    );
    animate(slab, [{ opacity: 0 }, { opacity: 0, offset: 0.9 }, { opacity: 1 }], duration);
  }

  /** Writes the count on piles that are too high to show, and after the checkers in a tray. */
  #count() {
    this.#piles.forEach((piles, seat) =>
      piles.forEach((all, point) => {
        if (!all.length) return;
        const pile = all.filter((checker) => !checker.classList.contains("carried"));
        const capacity = point === OFF ? Infinity : this.#stage.geometry.capacity(point);
        for (const checker of all) {
          const top = checker === pile.at(-1);
          const label = /** @type {Element} */ (checker.lastElementChild);
          const text = top && (pile.length > capacity || point === OFF) ? String(pile.length) : "";
          if (label.textContent !== text) label.textContent = text;
          checker.classList.toggle("counted", text !== "");
          checker.classList.toggle("buried", !top && pile.indexOf(checker) >= capacity);
          if (top && point === OFF) this.#placeTally(label, seat, pile.length);
        }
      }),
    );
  }

  /** @param {Element} label @param {number} seat @param {number} count */
  #placeTally(label, seat, count) {
    const [last, beyond] = [count - 1, count + 0.35].map((index) => this.#stage.spot(seat, OFF, index));
    /** @type {SVGElement} */ (label).style.setProperty(
      "--tally",
      `${beyond.x - last.x}px, ${beyond.y - last.y}px`,
    );
  }

  /** @param {number} seat */
  #make(seat) {
    const { paints, geometry } = this.#stage;
    const shade = this.#stage.shade(seat);
    const { width, height } = geometry.slab;
    return svg(
      "g",
      { class: `checker ${shade}`, "data-seat": seat },
      svg(
        "g",
        { class: "disc" },
        svg("circle", { r: 57, cx: 2, cy: 6, fill: paints.fill("shadow"), class: "shadow" }),
        svg("circle", { r: 48.5, fill: paints.fill(`${shade}-rim`), class: "rim" }),
        svg("circle", { r: 44, fill: paints.fill(`${shade}-face`) }),
        svg("circle", { r: 33, fill: paints.fill(`${shade}-dish`) }),
        svg("circle", { r: 29, fill: paints.fill(`${shade}-face`) }),
        svg("circle", { r: 47, class: "halo" }),
        svg("circle", { r: 11, class: "dot" }),
      ),
      svg("rect", {
        ...around(width - 2, height - 2),
        rx: 7,
        fill: paints.fill(`${shade}-rim`),
        class: "slab",
      }),
      svg("text", { class: "count" }),
    );
  }
}
