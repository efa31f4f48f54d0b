/**
 * The tutor: a hint on request, and a second thought before a blunder. If the engine gives no
 * answer in time, the reader's action goes ahead unchecked.
 */
/** @import { Board } from "../board/board.js" */
/** @import { Move } from "../board/types.js" */
/** @import { Prompt } from "./prompts.js" */
/** @import { Table } from "./table.js" */
/** @import { Action } from "./types.js" */
import { gettext } from "../board/text.js";
import { fetchJson } from "./api.js";
import { announce, flash } from "./notices.js";

/** @typedef {{best: string, reason: string, blunder: boolean, moves: Move[]}} Advice */

/** Milliseconds. */
const PATIENCE = { check: 5000, hint: 20000 };

export class Tutor {
  #table;
  #board;
  /**
   * What the tutor is doing about one decision. An answer that finds another here comes too late.
   * @type {{decision: number, advice?: Advice, action?: Action} | null}
   */
  #lesson = null;

  /** @param {Table} table @param {Board} board */
  constructor(table, board) {
    this.#table = table;
    this.#board = board;
    board.addEventListener("change", () => {
      // Touching a checker takes back the play that was held.
      if (this.#current?.action) this.#lesson = null;
      this.#drawHint();
      table.prompt();
    });
  }

  get #current() {
    return this.#lesson?.decision === this.#table.state.decision ? this.#lesson : null;
  }

  /** The actions between which the reader has to choose now; none if there is no real choice. */
  get #choices() {
    const { actions } = this.#table.state;
    if (actions.includes("play")) return ["play"];
    if (actions.includes("take")) return ["take", "pass", "beaver"];
    return actions.includes("double") ? ["roll", "double"] : [];
  }

  /**
   * Says whether the tutor holds an action back, to send it or to warn of it.
   * @param {Action} action
   */
  holds(action) {
    if (!this.#choices.includes(action.action)) return false;
    if (!this.#current?.action) void this.#check(action);
    return true;
  }

  /** @param {string} name  `hint`, `back` or `anyway`. */
  command(name) {
    const action = this.#current?.action;
    if (name === "hint") void this.#hint();
    else if (name === "anyway" && action) this.#release(action);
    else if (this.#current) {
      this.#lesson = { ...this.#current, action: undefined };
      this.#drawHint();
    }
  }

  /**
   * The table's prompt, with what the tutor has to add or to say in its place.
   * @param {Prompt} prompt
   * @returns {Prompt}
   */
  amend(prompt) {
    if (!this.#choices.length) return prompt;
    const { advice, action } = this.#current ?? {};
    if (action && advice) return warning(advice);
    if (action) return { kind: "wait", status: gettext("The tutor is looking…") };
    const looking = Boolean(this.#current && !advice);
    const button = { command: "tutor:hint", label: gettext("Hint"), disabled: looking };
    const offered = { ...prompt, choices: [button, ...(prompt.choices ?? [])] };
    if (looking) return { ...offered, status: gettext("The tutor is looking…") };
    if (!advice || this.#board.turn?.complete) return offered;
    const hint = `${gettext("Best: %(best)s.", { best: advice.best })} ${advice.reason}`;
    return prompt.kind === "moment" ? { ...offered, detail: hint } : { ...offered, status: hint };
  }

  async #hint() {
    const lesson = (this.#lesson = { decision: this.#table.state.decision });
    const advice = await this.#ask({}, PATIENCE.hint).catch((error) => flash(error.message));
    if (this.#current !== lesson) return;
    this.#lesson = null;
    if (advice) {
      this.#takeBack();
      this.#lesson = { ...lesson, advice };
      this.#drawHint();
      announce(`${advice.best}. ${advice.reason}`);
    }
    this.#table.prompt();
  }

  /** @param {Action} action */
  async #check(action) {
    const lesson = (this.#lesson = { decision: this.#table.state.decision, action });
    const query = { action: action.action, play: action.play ?? "" };
    const advice = await this.#ask(query, PATIENCE.check).catch((/** @type {Error} */ error) => error);
    if (this.#current !== lesson) return;
    if (advice instanceof Error) {
      this.#release(action);
      return flash(gettext("The tutor could not check that. %(why)s", { why: advice.message }));
    }
    if (!advice.blunder) return this.#release(action);
    const { seat = 0, moves = [] } = this.#board.turn ?? {};
    this.#takeBack();
    this.#lesson = { ...lesson, advice };
    this.#board.annotate({
      arrows: [
        { seat, moves, kind: "error" },
        { seat, moves: advice.moves, kind: "best" },
      ],
    });
    const { title, detail } = this.#table.prompt();
    announce(`${title} ${detail}`);
  }

  /** @param {Action} action */
  #release(action) {
    this.#lesson = null;
    if (action.play && !this.#board.turn?.moves.length) this.#board.type(action.play);
    this.#table.dispatch(action);
  }

  #takeBack() {
    while (this.#board.turn?.moves.length) this.#board.undo();
  }

  /** Draws the steps of the best play that are still to be made, while the reader follows it. */
  #drawHint() {
    const { turn } = this.#board;
    const left = [...(this.#current?.advice?.moves ?? [])];
    if (!turn || !left.length) return;
    for (const [start, end] of turn.moves) {
      const index = left.findIndex((move) => move[0] === start && move[1] === end);
      if (index < 0) return;
      left.splice(index, 1);
    }
    this.#board.annotate({ arrows: [{ seat: turn.seat, moves: left, kind: "best" }] });
  }

  /** @param {Record<string, string>} query @param {number} patience @returns {Promise<Advice>} */
  #ask(query, patience) {
    const { id, decision } = this.#table.state;
    const url = `/matches/${id}/tutor/${decision}/?${new URLSearchParams(query)}`;
    return fetchJson(url, { signal: AbortSignal.timeout(patience) });
  }
}

/** @param {Advice} advice @returns {Prompt} */
function warning({ best, reason, moves }) {
  const title = gettext("That is a blunder");
  const better = moves.length
    ? gettext("Better, in green: %(best)s.", { best })
    : gettext("Better: %(best)s.", { best });
  return {
    kind: "moment",
    status: title,
    title,
    detail: `${better} ${reason}`,
    mine: true,
    aside: moves.length > 0,
    choices: [
      { command: "tutor:anyway", label: moves.length ? gettext("Play it anyway") : gettext("Do it anyway") },
      { command: "tutor:back", label: gettext("Take it back"), tone: "primary", usual: true },
    ],
  };
}
