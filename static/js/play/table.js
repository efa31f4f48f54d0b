/**
 * The reader's place at the table: joins the server's states, the board and the reader's commands.
 */
/** @import { Board } from "../board/board.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Prompt } from "./prompts.js" */
/** @import { Tutor } from "./tutor.js" */
/** @import { Action, Level, MatchEvent, Preferences, State } from "./types.js" */
import { PACE, settle } from "../board/motion.js";
import { BAR } from "../board/position.js";
import { gettext } from "../board/text.js";
import { Dock } from "./dock.js";
import { announce, flash } from "./notices.js";
import { Outbox } from "./outbox.js";
import { Playback } from "./playback.js";
import { caption, confirmation, promptFor, waiting } from "./prompts.js";
import { sceneOf } from "./state.js";
import { Shelf } from "./storage.js";
import { narrate } from "./words.js";

/** These answer no decision, so they are never kept to be sent later. */
const UNNUMBERED = ["ready", "cancel", "resign", "pause", "resume"];
/** Questions that stay open while the opponent plays on. */
const ANY_TIME = ["give_up", "resign", "stop"];

/**
 * @typedef {object} Surroundings  The rest of the page, which follows the board.
 * @property {(state: State, event: MatchEvent) => void} happening
 * @property {(state: State) => void} reached
 */

export class Table {
  dock = new Dock();
  /** The newest state; the board may still be acting out older ones. */
  state;
  /** @type {Tutor | null} */
  tutor = null;
  #board;
  #preferences;
  #outbox;
  #playback;
  /**
   * The steps of a play not yet confirmed, which survive a reload.
   * @type {Shelf<{decision: number, text: string}>}
   */
  #draft;
  /** The decision for which the board was last set. */
  #decision = -1;
  /** The action that the reader is being asked to confirm. @type {string | null} */
  #asking = null;
  /** @type {Prompt | null} */
  #held = null;
  /** The line of status while the board acts something out. */
  #caption = "";

  /**
   * @param {State} state
   * @param {Board} board
   * @param {Connection} connection
   * @param {Preferences} preferences  Read afresh at each decision.
   * @param {Surroundings} surroundings
   */
  constructor(state, board, connection, preferences, surroundings) {
    this.state = state;
    this.#board = board;
    this.#preferences = preferences;
    this.#outbox = new Outbox(connection);
    this.#draft = new Shelf("draft", state.id);
    this.#playback = new Playback(board, state, {
      happening: (next, event) => {
        announce(narrate(next, event));
        surroundings.happening(next, event);
        this.#caption = caption(next, event) || this.#caption;
        this.prompt();
      },
      holding: (prompt) => {
        this.#held = prompt;
        this.prompt();
      },
      reached: (next) => {
        if (!this.#playback.busy) this.#settle();
        surroundings.reached(next);
      },
    });
    board.addEventListener("change", () => {
      this.#draft.write({ decision: this.#decision, text: board.turn?.text ?? "" });
      this.prompt();
    });
    board.addEventListener("confirm", () => this.command("confirm"));
    board.addEventListener("refuse", (event) => this.#explain(/** @type {CustomEvent} */ (event).detail));
    board.addEventListener("tap", (event) => {
      if (this.#held) this.#playback.skip();
      else if (/** @type {CustomEvent} */ (event).detail.cube) this.command("ask:double");
    });
    this.#settle();
  }

  /** @param {State} state */
  receive(state) {
    const { sequence, seat } = this.state;
    if (state.sequence < sequence || (state.sequence === sequence && state.seat === seat)) return;
    this.state = state;
    this.#outbox.heard(state);
    this.#playback.push(state);
  }

  /** @param {{code: string, detail: string}} refusal */
  refused({ code, detail }) {
    // A stale action is a second copy, or another tab's lost race; the newer state is on its way.
    if (code === "stale") return;
    flash(detail);
    if (!this.#outbox.pending) return;
    this.#outbox.refused();
    if (!this.#playback.busy) this.#setBoard();
    this.prompt();
  }

  /**
   * What a button or a key asks for.
   * @param {string} command
   */
  command(command) {
    const [name, argument] = command.split(":");
    const { turn } = this.#board;
    const wasAsking = this.#asking;
    this.#asking = null;
    if (name === "ask") this.#asking = this.#mayAsk(argument) ? argument : wasAsking;
    else if (name === "continue") this.#playback.skip();
    else if (name === "tutor") this.tutor?.command(argument);
    else if (name === "undo") this.#board.undo();
    else if (name === "confirm") turn?.complete && this.send({ action: "play", play: turn.text });
    else if (name !== "back") this.send({ action: name, level: /** @type {Level | undefined} */ (argument) });
    this.prompt();
  }

  /**
   * Sends an action, by way of the tutor if there is one.
   * @param {Action} action
   */
  send(action) {
    if (!this.#outbox.pending && this.tutor?.holds(action)) this.prompt();
    else this.dispatch(action);
  }

  /** @param {Action} action */
  dispatch(action) {
    const numbered = !UNNUMBERED.includes(action.action);
    if (numbered && this.#outbox.pending) return;
    if (!this.#outbox.send(numbered ? { ...action, decision: this.state.decision } : action)) {
      flash(gettext("You are offline. Try again once the connection is back."));
    } else if (numbered) {
      // A roll may be made for the reader, before they have read the notice.
      if (action.action !== "roll") flash("");
      this.#board.stop();
    }
    this.prompt();
  }

  /**
   * @param {string} question  An action, or `give_up` for the choice between the ways to resign.
   */
  #mayAsk(question) {
    return this.state.actions.includes(question === "give_up" ? "resign" : question);
  }

  /** The board has caught up with the newest state. */
  #settle() {
    const { state } = this;
    const fresh = state.decision !== this.#decision;
    // A request to pause, or added time, must not disturb a play in the making.
    if (fresh || !this.#board.turn || !state.actions.includes("play")) this.#setBoard();
    if (this.#asking && (!this.#mayAsk(this.#asking) || (fresh && !ANY_TIME.includes(this.#asking))))
      this.#asking = null;
    this.#caption = "";
    const prompt = this.prompt();
    this.automate();
    if (fresh && prompt.mine && !this.#outbox.pending) announce(prompt.detail ?? prompt.status);
  }

  #setBoard() {
    const { state } = this;
    this.#decision = state.decision;
    if (this.#outbox.pending) return;
    this.#board.show(sceneOf(state), { animate: true });
    if (state.seat === null || !state.dice || !state.plays || !state.actions.includes("play")) return;
    this.#board.startTurn(state.seat, state.dice, state.plays);
    const draft = this.#draft.read();
    if (draft?.decision === state.decision && draft.text) this.#board.type(draft.text);
  }

  /** Rolls or plays for the reader, where their preferences say that there is nothing to decide. */
  async automate() {
    const { actions } = this.state;
    const { auto_roll: rolls, auto_forced: forces, greedy_bearoff: greedy } = this.#preferences;
    if (this.#playback.busy || this.#asking) return;
    if (rolls && actions.includes("roll") && !actions.includes("double"))
      return this.send({ action: "roll" });
    const { turn } = this.#board;
    const edges = turn && !turn.moves.length && ((forces && turn.forced()) || (greedy && turn.greedy()));
    if (!edges) return;
    for (const [done, edge] of edges.entries()) {
      await settle(done ? PACE.shown : PACE.tumble + PACE.shown);
      // The reader may take the turn over at any step.
      if (this.#board.turn !== turn || turn.moves.length !== done) return;
      this.#board.advance([edge]);
    }
    await settle(PACE.shown);
    if (this.#board.turn === turn && !this.#asking) this.command("confirm");
  }

  /** Shows what the page asks of the reader now. */
  prompt() {
    const { state } = this;
    let prompt = promptFor(state, this.#board.turn);
    if (this.#asking) prompt = confirmation(state, this.#asking);
    else if (this.#held) prompt = this.#held;
    else if (this.#playback.busy) prompt = waiting(this.#caption);
    else if (this.#outbox.pending)
      prompt = waiting(this.#outbox.pending.action === "roll" ? gettext("Rolling…") : gettext("Sending…"));
    else if (this.tutor) prompt = this.tutor.amend(prompt);
    this.dock.show(prompt);
    return prompt;
  }

  /** @param {{start: number, end: number | null}} attempt */
  #explain({ start, end }) {
    const { turn } = this.#board;
    if (turn?.complete) flash(gettext("Your dice are played. Confirm, or undo."));
    else if (start !== BAR && turn?.sources.includes(BAR)) flash(gettext("Enter from the bar first."));
    else if (end === null) flash(gettext("That checker has no legal move."));
  }
}
