/** The doubling cube. */
/** @import { Stage } from "./stage.js" */
/** @import { Cube } from "./types.js" */
import { CUBE, centre } from "./geometry.js";
import { glide } from "./motion.js";
import { around, svg } from "./svg.js";

export class DoublingCube {
  layer = svg("g", { class: "cube" });
  #stage;
  #number = svg("text");

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.layer.append(
      svg(
        "g",
        {},
        svg("rect", { ...around(CUBE + 4), transform: "translate(2 6)", rx: 17, class: "cast" }),
        svg("rect", { ...around(CUBE), rx: 14, fill: stage.paints.fill("light-rim"), class: "rim" }),
        svg("rect", { ...around(CUBE - 10), rx: 11, fill: stage.paints.fill("light-face") }),
        this.#number,
      ),
    );
  }

  /** @param {Cube | null} cube @param {number} duration */
  show(cube, duration) {
    this.layer.classList.toggle("absent", !cube);
    if (!cube) return;
    const { geometry } = this.#stage;
    const offeredTo = cube.offeredTo ?? null;
    // A cube that nobody has turned shows 64, as a real one does.
    this.#number.textContent = String(cube.value === 1 ? 64 : cube.value);
    this.layer.dataset.digits = String(Math.min(this.#number.textContent.length, 4));
    this.layer.classList.toggle("unturned", cube.value === 1);
    this.layer.classList.toggle("offered", offeredTo !== null);
    const spot =
      offeredTo === null
        ? geometry.cubeSpot(cube.owner === null ? null : this.#stage.near(cube.owner))
        : centre(geometry.diceArea(!this.#stage.near(offeredTo)));
    glide(this.layer, spot, duration);
  }
}
