/**
 * Draws a board: fits it to its host, and keeps the layers in step with a scene. It takes no input.
 */
/** @import { Look, Move, Scene, Spot } from "./types.js" */
import { Checkers } from "./checkers.js";
import { DoublingCube } from "./cube.js";
import { DicePair } from "./dice.js";
import { Geometry } from "./geometry.js";
import { arrows, footprints, landing, litPoint, wayHome } from "./marks.js";
import { OFF, journeys, startingPosition } from "./position.js";
import { sayCheckers } from "./speech.js";
import { Stage } from "./stage.js";
import { drawNumbers, drawSurface } from "./surface.js";
import { svg } from "./svg.js";
import { gettext } from "./text.js";

/**
 * @typedef {object} Notes  What a caller has drawn over the scene.
 * @property {{seat: number, moves: Move[], kind?: "best" | "played" | "error"}[]} [arrows]
 * @property {{seat: number, points: number[]}} [lit]
 * @property {number | null} [wayHome]  The seat whose direction of travel is drawn.
 */

export class View {
  stage = new Stage();
  checkers = new Checkers(this.stage);
  dice = new DicePair(this.stage);
  /** @type {Scene} */
  scene = { position: startingPosition() };
  #cube = new DoublingCube(this.stage);
  #host;
  #onLayout;
  /** @type {Notes} */
  #notes = {};
  #spent = [0, 0];
  #drawn = "";
  #layers = Object.fromEntries(
    ["numbers", "footprints", "lit", "hints", "landings", "arrows"].map((name) => [
      name,
      svg("g", { class: name }),
    ]),
  );
  #surface = svg("svg", { class: "board-surface", "aria-hidden": "true" });
  /** The upper of the two drawings, where everything that moves is. */
  top = /** @type {SVGSVGElement} */ (svg("svg", { class: "board-pieces", role: "img" }));
  element = document.createElement("div");

  /** @param {HTMLElement} host @param {() => void} onLayout */
  constructor(host, onLayout) {
    this.#host = host;
    this.#onLayout = onLayout;
    const { numbers, footprints, lit, hints, landings, arrows } = this.#layers;
    this.top.append(
      numbers,
      lit,
      hints,
      footprints,
      this.#cube.layer,
      this.dice.layer,
      this.checkers.layer,
      landings,
      arrows,
    );
    this.element.className = "board";
    this.element.append(this.#surface, this.top);
    host.classList.add("board-host");
    host.append(this.element);
    new ResizeObserver(() => this.#fit()).observe(host);
  }

  /** @param {Partial<Look>} look */
  configure(look) {
    Object.assign(this.stage.look, look);
    this.#host.dataset.boardTheme = this.stage.look.theme;
    this.element.classList.toggle("numbered", this.stage.look.point_numbers);
    this.#fit();
  }

  /**
   * @param {Scene} scene
   * @param {number} duration
   * @param {number[]} spent  How much of each die is used up.
   */
  show(scene, duration, spent = [0, 0]) {
    this.scene = scene;
    this.#spent = spent;
    const { position, cube, dice, lastPlay } = scene;
    const { seat, moves } = lastPlay ?? { seat: 0, moves: [] };
    this.checkers.show(position, duration);
    this.checkers.markMoved(
      seat,
      journeys(moves).map((path) => path[path.length - 1]),
    );
    this.#layers.footprints.replaceChildren(...footprints(this.stage, position, seat, moves));
    this.dice.show(dice ?? null, spent);
    this.#cube.show(cube ?? null, duration);
    const near = this.stage.look.bottom;
    const sides = { near: sayCheckers(position, near, near), far: sayCheckers(position, 1 - near, near) };
    this.top.setAttribute(
      "aria-label",
      gettext("Backgammon board. Near side: %(near)s. Far side: %(far)s.", sides),
    );
  }

  /** @param {Notes} notes */
  annotate(notes) {
    this.#notes = notes;
    const { seat, points } = notes.lit ?? { seat: 0, points: [] };
    this.#layers.lit.replaceChildren(...points.map((point) => litPoint(this.stage, seat, point, "noted")));
    if (typeof notes.wayHome === "number") this.#layers.lit.append(wayHome(this.stage, notes.wayHome));
    this.#layers.arrows.replaceChildren(
      ...(notes.arrows ?? []).flatMap((play) => arrows(this.stage, this.scene.position, play)),
    );
  }

  /**
   * Shows where a checker can go.
   * @param {number} seat
   * @param {number[]} points
   * @param {number | null} aimedAt
   */
  hint(seat, points, aimedAt = null) {
    this.#layers.hints.replaceChildren(
      ...points.map((point) => litPoint(this.stage, seat, point, point === aimedAt ? "aimed" : "open")),
    );
    const rings = points
      .filter((point) => point !== OFF)
      .map((point) => landing(this.stage, this.scene.position, seat, point));
    this.#layers.landings.replaceChildren(...rings);
  }

  /**
   * A spot on the board, in pixels from the host's corner.
   * @param {Spot} spot
   * @returns {Spot}
   */
  inPixels({ x, y }) {
    const scale = this.element.offsetWidth / this.stage.geometry.width;
    return { x: this.element.offsetLeft + x * scale, y: this.element.offsetTop + y * scale };
  }

  #fit() {
    const { clientWidth: width, clientHeight: height } = this.#host;
    const { look, paints } = this.stage;
    const geometry = new Geometry(width && height ? width / height : 4 / 3, look.direction === "clockwise");
    const scale = Math.min(width / geometry.width, height / geometry.height);
    this.element.style.width = `${geometry.width * scale}px`;
    this.element.style.height = `${geometry.height * scale}px`;
    this.element.style.setProperty("--unit", String(scale || 1));
    const drawing = [
      geometry.width,
      geometry.height,
      geometry.mirrored,
      look.bottom,
      look.colour,
      look.theme,
    ].join();
    if (drawing !== this.#drawn) {
      this.#drawn = drawing;
      this.stage.geometry = geometry;
      for (const layer of [this.#surface, this.top])
        layer.setAttribute("viewBox", `0 0 ${geometry.width} ${geometry.height}`);
      this.#surface.replaceChildren(paints.defs, ...drawSurface(geometry, paints, look.theme));
      this.#layers.numbers.replaceChildren(...drawNumbers(geometry));
      this.checkers.clear();
      this.dice.clear();
      this.show(this.scene, 0, this.#spent);
      this.annotate(this.#notes);
    }
    this.#onLayout();
  }
}
