/** What every part of a board needs to know: its shape, its paints and who sits where. */
/** @import { Look } from "./types.js" */
import { Geometry } from "./geometry.js";
import { Paints } from "./paints.js";

export class Stage {
  paints = new Paints();
  geometry = new Geometry(4 / 3, false);
  /** @type {Look} */
  look = {
    bottom: 0,
    direction: "anticlockwise",
    colour: "light",
    theme: "walnut",
    point_numbers: true,
    sound: false,
  };

  /** @param {number} seat */
  near(seat) {
    return seat === this.look.bottom;
  }

  /** @param {number} seat */
  shade(seat) {
    return this.near(seat) === (this.look.colour === "light") ? "light" : "dark";
  }

  /** @param {number} seat @param {number} point @param {number} index */
  spot(seat, point, index) {
    return this.geometry.spot(this.near(seat), point, index);
  }
}
