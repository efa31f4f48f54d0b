/**
 * Shows what happened, at a pace that can be followed. The server never waits, and a bot answers
 * at once, so states queue up here while the board acts out the ones before.
 */
/** @import { Board } from "../board/board.js" */
/** @import { Prompt } from "./prompts.js" */
/** @import { GameResult, MatchEvent, Played, State } from "./types.js" */
import { PACE, settle } from "../board/motion.js";
import { afterMoves, beforeMoves } from "../board/position.js";
import { blockedPrompt, gameEndPrompt } from "./prompts.js";
import { cubeOf, eventsBetween, highFirst, isOver } from "./state.js";

/** Milliseconds. The first two are for reading, and stay when motion is reduced. */
const HOLD = { blocked: 1500, gameEnd: 4000, roll: 300, opening: 550 };
/** With more states waiting than this, the board skips to the newest. */
const BACKLOG = 8;

/**
 * @typedef {object} Audience
 * @property {(state: State, event: MatchEvent) => void} happening  An event is about to be shown.
 * @property {(prompt: Prompt | null) => void} holding  A moment is held to be read; null when it ends.
 * @property {(state: State) => void} reached  The board has caught up with a state.
 */

export class Playback {
  busy = false;
  #board;
  #audience;
  #shown;
  /** @type {State[]} */
  #queue = [];
  /**
   * The position as far as it has been acted out, whatever the reader has since tried on the board.
   */
  #position;
  /** @type {(() => void) | null} */
  #release = null;

  /** @param {Board} board @param {State} state @param {Audience} audience */
  constructor(board, state, audience) {
    this.#board = board;
    this.#audience = audience;
    this.#shown = state;
    this.#position = state.board;
  }

  /** @param {State} state */
  push(state) {
    this.#queue.push(state);
    if (!this.busy) this.#drain();
  }

  /** Cuts short the moment that is being held. */
  skip() {
    this.#release?.();
  }

  async #drain() {
    this.busy = true;
    while (this.#queue.length) {
      if (this.#queue.length > BACKLOG) this.#queue.splice(0, this.#queue.length - 1);
      const state = /** @type {State} */ (this.#queue.shift());
      const events = eventsBetween(this.#shown, state);
      for (const event of events) {
        this.#audience.happening(state, event);
        await this.#act(state, event, events === state.events);
      }
      [this.#shown, this.#position] = [state, state.board];
      this.busy = this.#queue.length > 0;
      this.#audience.reached(state);
    }
  }

  /**
   * @param {State} state
   * @param {MatchEvent} event
   * @param {boolean} unbroken  No state was missed before this one.
   */
  async #act(state, event, unbroken) {
    const board = this.#board;
    switch (event.kind) {
      case "game_started":
        this.#position = [[...state.opening], [...state.opening]];
        board.show({ position: this.#position, cube: cubeOf(state) }, { animate: true });
        return settle(PACE.shown);
      case "opening_tie":
        await board.roll({ seat: 0, values: event.dice, opening: true });
        return settle(HOLD.opening);
      case "rolled":
        return this.#roll(state, event);
      case "played":
        if (!unbroken) this.#position = beforeMoves(state.board, event.seat, event.moves);
        return this.#play(state, event);
      case "doubled":
      case "took":
      case "beavered":
        board.sound("cube");
        board.show({ ...board.scene, cube: cubeOf(state), dice: null }, { animate: true });
        // A bot answers a double before the cube has crossed the board.
        return settle(event.seat === state.seat && event.kind !== "doubled" ? PACE.shown : PACE.shown * 2);
      case "resignation_offered":
        return board.sound("notice");
      case "game_ended":
        return this.#endGame(state, event.result);
    }
  }

  /** @param {State} state @param {{seat: number, dice: number[], opening: boolean}} rolled */
  async #roll(state, { seat, dice, opening }) {
    const landed = this.#board.roll({ seat, values: opening ? dice : highFirst(dice), opening });
    // A quick player need not wait for their own dice to lie still.
    if (!opening && seat === state.seat && state.plays) return;
    await landed;
    if (opening) await settle(HOLD.opening);
    else if (this.#queue.length) await settle(HOLD.roll);
  }

  /** @param {State} state @param {Played} played */
  async #play(state, played) {
    const board = this.#board;
    const { seat, moves } = played;
    const before = this.#position;
    this.#position = afterMoves(before, seat, moves);
    const dice = { seat, values: highFirst(played.dice) };
    if (!moves.length) {
      board.show({ ...board.scene, position: before, dice });
      board.sound("blocked");
      return this.#hold(blockedPrompt(state, played), HOLD.blocked);
    }
    // The reader's own play is on the board already, unless it was made in another tab.
    if (String(board.position) === String(this.#position)) return board.stop();
    board.show({ ...board.scene, position: before, dice });
    return board.play(seat, moves);
  }

  /** @param {State} state @param {GameResult} result */
  async #endGame(state, result) {
    this.#board.stop();
    if (state.seat !== null) this.#board.sound(result.winner === state.seat ? "won" : "lost", 200);
    await (isOver(state) ? settle(PACE.shown * 2) : this.#hold(gameEndPrompt(state, result), HOLD.gameEnd));
  }

  /** @param {Prompt} prompt @param {number} duration */
  async #hold(prompt, duration) {
    if (document.hidden) return;
    this.#audience.holding(prompt);
    let timer = 0;
    await new Promise((done) => {
      this.#release = () => done(null);
      timer = setTimeout(this.#release, duration);
    });
    clearTimeout(timer);
    this.#release = null;
    this.#audience.holding(null);
  }
}
