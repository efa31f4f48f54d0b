/**
 * Where things lie, in units of which a checker is 100 across. The board takes the shape of the
 * space that it is given: points widen on a flat screen, and on an upright one they lengthen and
 * the trays move above and below, which leaves the whole width to the checkers.
 *
 * `near` is true for the player at the bottom.
 */
/** @import { Box, Spot } from "./types.js" */
import { BAR, OFF, across } from "./position.js";

export const CHECKER = 100;
/** A pile shows this many checkers, and then a count. */
export const PILE = 5;
export const CUBE = 84;

const BAR_PILE = 3;
const WIDE = { rim: 22, tray: 104, wall: 22, bar: 108, rail: 48, point: [104, 142], field: [1130, 1260] };
const TALL = { rim: 12, tray: 72, wall: 0, bar: 96, rail: 54, point: [101, 112], field: [1120, 1640] };

/** @param {number} value @param {number[]} range */
const clamp = (value, [least, most]) => Math.round(Math.min(most, Math.max(least, value)));

/** @param {Box} box @param {Spot} spot */
export const inside = (box, { x, y }) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/** @param {Box} box @returns {Spot} */
export const centre = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export class Geometry {
  /**
   * @param {number} aspect  Width over height of the space to fill.
   * @param {boolean} mirrored  The home boards are on the left.
   */
  constructor(aspect, mirrored) {
    // Below this the upright shape gives the larger checkers.
    this.tall = aspect < 1.18;
    this.mirrored = mirrored;
    const size = this.tall ? TALL : WIDE;
    this.size = size;
    /** The field's distance from the left and the right edge. */
    this.left = this.tall ? size.rim : size.rim + size.tray + size.wall;
    /** The field's distance from the top and the bottom edge. */
    this.top = this.tall ? size.rim + size.tray + size.rail : size.rail;
    const frame = 2 * this.left + size.bar;
    this.pointWidth = clamp(((2 * this.top + size.field[0]) * aspect - frame) / 12, size.point);
    this.width = frame + 12 * this.pointWidth;
    this.fieldHeight = clamp(this.width / aspect - 2 * this.top, size.field);
    this.height = this.fieldHeight + 2 * this.top;
    this.pointLength = Math.round(this.fieldHeight * 0.41);
    this.dieSize = clamp(this.fieldHeight - 2 * PILE * CHECKER - 24, [104, this.tall ? 160 : 108]);
    const thickness = Math.min(36, (this.#trayLength - 70) / 15);
    /** A borne-off checker, seen on edge. */
    this.slab = this.tall
      ? { width: thickness, height: size.tray - 8 }
      : { width: size.tray - 8, height: thickness };
  }

  get #trayLength() {
    return this.tall ? 6 * this.pointWidth : this.fieldHeight / 2 - 14;
  }

  /**
   * @param {Box} box  As drawn for the near player with home on the right.
   * @param {boolean} near
   */
  #turned(box, near) {
    return {
      ...box,
      x: this.mirrored ? this.width - box.x - box.width : box.x,
      y: near ? box.y : this.height - box.y - box.height,
    };
  }

  /**
   * One of the two playing fields.
   * @param {boolean} right
   * @returns {Box}
   */
  half(right) {
    const width = 6 * this.pointWidth;
    return {
      x: this.left + (right ? width + this.size.bar : 0),
      y: this.top,
      width,
      height: this.fieldHeight,
    };
  }

  /**
   * The part of the board that belongs to a player's point, bar or tray.
   * @param {boolean} near
   * @param {number} point
   * @returns {Box}
   */
  area(near, point) {
    const { rim, tray, bar } = this.size;
    const height = this.fieldHeight / 2;
    if (point === BAR) {
      // A checker on the bar waits beside the home board that it must enter.
      return this.#turned({ x: (this.width - bar) / 2, y: this.top, width: bar, height }, near);
    }
    if (point === OFF) {
      const length = this.#trayLength;
      const box = this.tall
        ? { x: this.width - rim - length, y: this.height - rim - tray, width: length, height: tray }
        : { x: this.width - rim - tray, y: this.height - this.top - length, width: tray, height: length };
      return this.#turned(box, near);
    }
    const column = point <= 12 ? 12 - point : point - 13;
    const x = this.left + column * this.pointWidth + (column >= 6 ? bar : 0);
    return this.#turned(
      { x, y: point <= 12 ? this.height / 2 : this.top, width: this.pointWidth, height },
      near,
    );
  }

  /**
   * The centre of a pile's checker, counted from 0.
   * @param {boolean} near
   * @param {number} point
   * @param {number} index
   * @returns {Spot}
   */
  spot(near, point, index) {
    const area = this.area(near, point);
    const { x, y } = centre(area);
    const outwards = Math.sign(y - this.height / 2);
    if (point === BAR)
      return { x, y: this.height / 2 + outwards * (130 + Math.min(index, BAR_PILE - 1) * CHECKER) };
    if (point === OFF && this.tall) {
      const along = area.width / 2 - 4 - (index + 0.5) * this.slab.width;
      return { x: x + (this.mirrored ? -along : along), y };
    }
    const depth =
      point === OFF ? 4 + (index + 0.5) * this.slab.height : (Math.min(index, PILE - 1) + 0.5) * CHECKER;
    return { x, y: y + outwards * (area.height / 2 - depth) };
  }

  /**
   * How many checkers a pile shows before it needs a count.
   * @param {number} point
   */
  capacity(point) {
    return point === BAR ? BAR_PILE : PILE;
  }

  /** The slot in which the cube rests; the upright board has none. @returns {Box | null} */
  get cubeWell() {
    const { rim, tray } = this.size;
    return this.tall
      ? null
      : this.#turned({ x: rim, y: this.top, width: tray, height: this.fieldHeight }, true);
  }

  /** @param {boolean | null} near  The owner; null while centred. @returns {Spot} */
  cubeSpot(near) {
    const well = this.cubeWell;
    const reach = well ? this.fieldHeight / 2 - CUBE / 2 - 12 : this.height / 2 - CUBE / 2 - 14;
    return {
      x: well ? centre(well).x : this.width / 2,
      y: this.height / 2 + (near === null ? 0 : near ? reach : -reach),
    };
  }

  /**
   * Each player throws into the half on their own right.
   * @param {boolean} near
   * @returns {Box}
   */
  diceArea(near) {
    const { x, y } = centre(this.half(near));
    const [width, height] = [this.dieSize * 2.7, this.dieSize * 1.15];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /**
   * The player's point that is nearest to a spot, so that a finger on the frame still counts.
   * Null where there is none: off the board, or in the cube's slot.
   * @param {boolean} near
   * @param {Spot} spot
   */
  pointAt(near, spot) {
    const margin = CHECKER / 2;
    const whole = {
      x: -margin,
      y: -margin,
      width: this.width + 2 * margin,
      height: this.height + 2 * margin,
    };
    if (!inside(whole, spot)) return null;
    const x = this.mirrored ? this.width - spot.x : spot.x;
    const lower = spot.y > this.height / 2;
    if (this.tall) {
      const beyondRail = Math.abs(spot.y - this.height / 2) > this.fieldHeight / 2 + this.size.rail * 0.8;
      if (beyondRail) return x > this.width / 2 && lower === near ? OFF : null;
    } else {
      if (x > this.width - this.left + this.size.wall / 2) return OFF;
      if (x < this.left - this.size.wall) return null;
    }
    const fromMiddle = x - this.width / 2;
    if (Math.abs(fromMiddle) < this.size.bar / 2) return BAR;
    const out = Math.min(5, Math.floor((Math.abs(fromMiddle) - this.size.bar / 2) / this.pointWidth));
    const point = fromMiddle > 0 ? 6 - out : 7 + out;
    return lower === near ? point : across(point);
  }

  /**
   * How many checkers a pile needs to reach a spot.
   * @param {number} point
   * @param {Spot} spot
   */
  countAt(point, spot) {
    const fromMiddle = Math.abs(spot.y - this.height / 2);
    return Math.max(
      0,
      Math.ceil((point === BAR ? fromMiddle - 80 : this.fieldHeight / 2 - fromMiddle) / CHECKER),
    );
  }
}
