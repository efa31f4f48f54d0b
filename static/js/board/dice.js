/** The dice. */
/** @import { Stage } from "./stage.js" */
/** @import { Dice } from "./types.js" */
import { centre } from "./geometry.js";
import { PACE, animate, glide } from "./motion.js";
import { around, svg } from "./svg.js";

/** For each face, the pips' places on a grid of three by three. */
const FACES = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export class DicePair {
  layer = svg("g", { class: "dice" });
  #stage;
  /** @type {SVGElement[]} */
  #dice = [];

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  clear() {
    this.#dice = [];
    this.layer.replaceChildren();
  }

  /**
   * Dice that already lie on the board slide to their new places.
   * @param {Dice | null} dice
   * @param {number[]} spent  How much of each is used up.
   */
  show(dice, spent = [0, 0]) {
    const lying = this.#dice;
    this.#dice = (dice?.values ?? []).map((value, index) => {
      const seat = dice?.opening ? index : (dice?.seat ?? 0);
      const same = lying.findIndex(
        (die) => die.dataset.value === String(value) && die.dataset.seat === String(seat),
      );
      const die = same < 0 ? this.layer.appendChild(this.#make(seat, value)) : lying.splice(same, 1)[0];
      const { x, y } = centre(this.#stage.geometry.diceArea(this.#stage.near(seat)));
      const aside = dice?.opening ? 0 : (index - 0.5) * 1.3 * this.#stage.geometry.dieSize;
      die.dataset.spent = String(dice?.spent ? 1 : spent[index]);
      glide(die, { x: x + aside, y }, PACE.own);
      return die;
    });
    for (const die of lying) die.remove();
  }

  /** Throws the dice that are shown. */
  tumble() {
    this.#dice.forEach((die, index) => {
      const from = this.#stage.near(Number(die.dataset.seat)) ? 1 : -1;
      const spin = index ? 250 : -310;
      const frames = [
        {
          transform: `translate(${from * (110 - index * 40)}px, ${from * 190}px) rotate(${spin}deg) scale(1.35)`,
          opacity: 0,
        },
        {
          transform: `translate(${from * 30}px, ${from * 50}px) rotate(${spin / 2.5}deg) scale(1.15)`,
          opacity: 1,
          offset: 0.45,
        },
        {
          transform: `translate(${from * -5}px, ${from * -9}px) rotate(${spin / -30}deg) scale(1)`,
          offset: 0.88,
        },
        { transform: "none" },
      ];
      animate(/** @type {Element} */ (die.firstElementChild), frames, PACE.tumble, index * 30);
    });
  }

  /** @param {number} seat @param {number} value */
  #make(seat, value) {
    const { paints, geometry } = this.#stage;
    const shade = this.#stage.shade(seat);
    const pips = FACES[value].map((place) =>
      svg("circle", {
        cx: ((place % 3) - 1) * 25,
        cy: (Math.floor(place / 3) - 1) * 25,
        r: value === 1 ? 12 : 9,
        class: "pip",
      }),
    );
    const face = svg(
      "g",
      { transform: `scale(${geometry.dieSize / 100})` },
      svg("rect", { x: -49, y: -45, width: 104, height: 104, rx: 24, class: "cast" }),
      svg("rect", { ...around(100), rx: 20, fill: paints.fill(`${shade}-rim`), class: "rim" }),
      svg("rect", { ...around(89), rx: 19, fill: paints.fill(`${shade}-face`) }),
      ...pips,
      svg("path", { d: "M0-50H-30a20 20 0 0 0-20 20V30a20 20 0 0 0 20 20H0Z", class: "veil" }),
    );
    return svg("g", { class: `die ${shade}`, "data-value": value, "data-seat": seat }, svg("g", {}, face));
  }
}
