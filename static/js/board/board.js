/**
 * The board: one widget for play, watching, replay, analysis and lessons. It knows neither the
 * rules nor the server. docs/board-widget.md describes its use.
 *
 * Events:
 * - `change`: the reader moved, took back or set up a checker; see `turn` and `position`.
 * - `confirm`: the reader picked up the dice after a whole play.
 * - `refuse`: the reader tried what `plays` does not allow; `detail` is `{start, end}`, with `end` null for a tap.
 * - `tap`: with no turn or set-up going on; `detail` is `{point, cube}`, the point by the near player's numbers.
 * - `miss`: a tap during a turn that finds no checker to move; `detail` is as for `tap`.
 * - `layout`: the board changed its size or shape.
 */
/** @import { Gestures } from "./pointer.js" */
/** @import { Sound } from "./sound.js" */
/** @import { Dice, Edge, Look, Move, Plays, Scene, Spot } from "./types.js" */
/** @import { Notes } from "./view.js" */
import { CUBE, centre } from "./geometry.js";
import { moveInput, setUpInput } from "./input.js";
import { PACE, settle, still } from "./motion.js";
import { readPlay, readPoint } from "./notation.js";
import { watchPointer } from "./pointer.js";
import { OFF, afterMoves } from "./position.js";
import { playSound, prepareSound } from "./sound.js";
import { Turn } from "./turn.js";
import { View } from "./view.js";

export class Board extends EventTarget {
  /** The turn that the reader is playing, if any. @type {Turn | null} */
  turn = null;
  #view;
  /** @type {Gestures | null} */
  #gestures = null;
  /** The play that was marked when the turn began. @type {Scene["lastPlay"]} */
  #lastPlay = null;
  /** Counts the scenes shown, so that an animation can tell that it was overtaken. */
  #epoch = 0;

  /**
   * @param {HTMLElement} host  The board fills it as far as it can.
   * @param {Partial<Look>} look
   */
  constructor(host, look = {}) {
    super();
    let built = false;
    this.#view = new View(host, () => built && this.#laidOut());
    this.configure(look);
    built = true;
    watchPointer(this.#view.top, {
      hover: (spot) => this.#gestures?.hover(spot),
      drag: (from, to) => this.#gestures?.drag(from, to),
      drop: (from, to) => this.#gestures?.drop(from, to),
      tap: (spot, secondary) =>
        this.#gestures ? this.#gestures.tap(spot, secondary) : this.#emit("tap", this.#whatIsAt(spot)),
    });
  }

  /** What lies on the board now. */
  get scene() {
    return this.#view.scene;
  }

  get position() {
    return this.scene.position;
  }

  /** @param {Partial<Look>} look */
  configure(look) {
    this.#view.configure(look);
    if (look.sound) prepareSound();
  }

  /**
   * The colour of a seat's checkers.
   * @param {number} seat
   */
  shade(seat) {
    return this.#view.stage.shade(seat);
  }

  /**
   * The middle of the left or the right half, in pixels from the host's corner.
   * @param {boolean} right
   */
  halfCentre(right) {
    return this.#view.inPixels(centre(this.#view.stage.geometry.half(right)));
  }

  /**
   * Shows a scene, and ends any turn, set-up, animation and annotation.
   * @param {Scene} scene
   * @param {{animate?: boolean}} options
   */
  show(scene, { animate = false } = {}) {
    this.#epoch += 1;
    this.stop();
    this.#view.show(scene, animate ? PACE.shown : 0);
    this.#view.annotate({});
  }

  /**
   * Draws arrows and lights points, in place of any before.
   * @param {Notes} notes
   */
  annotate(notes) {
    this.#view.annotate(notes);
  }

  /**
   * Throws the dice, and resolves once they lie.
   * @param {Dice} dice
   */
  async roll(dice) {
    this.#view.dice.clear();
    this.show({ ...this.scene, dice });
    this.#view.dice.tumble();
    this.sound("dice");
    await settle(PACE.tumble);
  }

  /**
   * Makes a play step by step, and leaves it marked. A later `show` cuts it short.
   * @param {number} seat
   * @param {Move[]} moves
   */
  async play(seat, moves) {
    this.show({ ...this.scene, lastPlay: null });
    const epoch = this.#epoch;
    for (const [index, move] of moves.entries()) {
      const lastPlay = { seat, moves: moves.slice(0, index + 1) };
      this.#view.show(
        { ...this.scene, position: afterMoves(this.position, seat, [move]), lastPlay },
        PACE.shown,
      );
      this.#soundOf(move, still() ? index * 90 : PACE.shown * 0.7);
      await settle(PACE.shown + (move[2] ? PACE.shown * 0.6 : 30));
      if (epoch !== this.#epoch) return;
    }
  }

  /**
   * Lets the reader play a roll in the position shown.
   * @param {number} seat
   * @param {number[]} dice
   * @param {Plays} plays
   */
  startTurn(seat, dice, plays) {
    this.#epoch += 1;
    this.#lastPlay = this.scene.lastPlay;
    const turn = new Turn(this.position, seat, dice, plays);
    this.#listenFor(
      moveInput(this.#view, turn, {
        advance: (edges) => this.advance(edges),
        touchDice: () => (turn.complete ? this.#emit("confirm") : this.swapDice()),
        refuse: (start, end) => {
          this.#view.checkers.refuse(seat, start);
          this.#emit("refuse", { start, end });
        },
        miss: (spot) => this.#emit("miss", this.#whatIsAt(spot)),
      }),
    );
    this.turn = turn;
    this.#showTurn(turn);
  }

  /**
   * Lets the reader set up a position, placing this seat's checkers.
   * @param {number} seat
   */
  startSetup(seat) {
    this.#listenFor(
      setUpInput(this.#view, seat, (position) => {
        this.#view.show({ ...this.scene, position, lastPlay: null }, PACE.own);
        this.#view.annotate({});
        this.#emit("change");
      }),
    );
  }

  /** Ends a turn or a set-up, and leaves the checkers where they are. */
  stop() {
    this.#listenFor(null);
  }

  /**
   * Plays steps that `turn` has found.
   * @param {Edge[]} edges
   */
  advance(edges) {
    if (!this.turn) return;
    this.turn.advance(edges);
    const [start, end] = edges[edges.length - 1];
    this.#soundOf([start, end, edges.some((edge) => edge[3])], still() ? 0 : PACE.own * 0.6);
    this.#changed(this.turn);
  }

  /** Takes back one step. */
  undo() {
    if (this.turn?.undo()) this.#changed(this.turn);
  }

  /** Makes taps play the other die first. */
  swapDice() {
    if (!this.turn || this.turn.moves.length) return;
    this.turn.dice.reverse();
    this.#showTurn(this.turn);
  }

  /**
   * Plays what the reader typed: a play, a part of one, or a point's number for a tap on it.
   * @param {string} text
   * @returns {"played" | "unreadable" | "illegal"}
   */
  type(text) {
    const { turn } = this;
    const [point, paths] = [readPoint(text), readPlay(text)];
    if (!paths && Number.isNaN(point)) return "unreadable";
    const edges = turn && (paths ? turn.find(paths) : turn.tap(point));
    if (!edges) return "illegal";
    this.advance(edges);
    return "played";
  }

  /**
   * Makes one of the board's sounds, unless it is muted.
   * @param {Sound} name
   * @param {number} delay
   */
  sound(name, delay = 0) {
    if (this.#view.stage.look.sound) playSound(name, delay);
  }

  /** @param {Spot} spot */
  #whatIsAt(spot) {
    const { geometry, look } = this.#view.stage;
    const owner = this.scene.cube?.owner ?? null;
    const { x, y } = geometry.cubeSpot(owner === null ? null : owner === look.bottom);
    return { point: geometry.pointAt(true, spot), cube: Math.hypot(spot.x - x, spot.y - y) < CUBE };
  }

  /** @param {Move} move @param {number} delay */
  #soundOf([, end, hit], delay) {
    this.sound(hit ? "hit" : end === OFF ? "off" : "move", delay);
  }

  /** @param {Gestures | null} gestures */
  #listenFor(gestures) {
    this.#gestures?.hover(null);
    this.#gestures = gestures;
    this.turn = null;
    this.#view.checkers.release(PACE.own);
    this.#view.checkers.offer(0, []);
    this.#view.element.classList.toggle("active", gestures !== null);
  }

  /** @param {Turn} turn */
  #changed(turn) {
    this.#gestures?.hover(null);
    this.#view.annotate({});
    this.#showTurn(turn);
    this.#emit("change");
  }

  /** @param {Turn} turn */
  #showTurn(turn) {
    const { seat, position, dice, moves, spent, sources } = turn;
    const lastPlay = moves.length ? null : this.#lastPlay;
    this.#view.checkers.release(PACE.own);
    this.#view.show(
      { ...this.scene, position, dice: { seat, values: [...dice] }, lastPlay },
      PACE.own,
      spent,
    );
    this.#view.checkers.offer(seat, sources);
  }

  #laidOut() {
    if (this.turn) this.#view.checkers.offer(this.turn.seat, this.turn.sources);
    this.#emit("layout");
  }

  /** @param {string} type @param {object} [detail] */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
