/** What a reader can do with the decision shown: try a play, search deeper, or roll out. */
/** @import { Table } from "./table.js" */
/** @import { Answer, Diagram, Evaluation, Score } from "./types.js" */
import { fetchJson, request } from "../play/api.js";
import { byId, inputById, make } from "../site/dom.js";
import { evaluationBlock, isOpen } from "./evaluation.js";
import { scoreTable } from "./verdicts.js";

const POLL_MS = 1000;
const MOST_TRIED = 6;

/**
 * @typedef {object} Decision
 * @property {Diagram} position
 * @property {Score} score
 * @property {string} [played]  The play that was made.
 * @property {boolean} [orCube]  The mover could have doubled before this roll.
 * @property {(answer: Answer) => void} showPlays  Shows the plays again, with those that were tried.
 */

export class Workbench {
  #table;
  #known;
  #host = byId("workbench");
  /** @type {Decision | null} */
  #decision = null;
  /** @type {string[]} */
  #tried = [];
  /** Counts changes of subject, so that an answer about an earlier one is dropped. */
  #version = 0;
  #timer = 0;

  /** @param {Table} table @param {Set<string> | null} known  The XGIDs that have evaluations, if the page knows. */
  constructor(table, known) {
    this.#table = table;
    this.#known = known;
    if (!byId("deeper")) return;
    const { board } = table;
    byId("deeper").addEventListener("click", () => this.#attempt(() => this.#evaluate("deep")));
    byId("roll-out").addEventListener("click", () => this.#attempt(() => this.#evaluate("rollout")));
    byId("subject").addEventListener("change", () => this.#changeSubject());
    byId("try").addEventListener("click", () => this.#attempt(() => this.#startTurn()));
    byId("try-undo").addEventListener("click", () => board.undo());
    byId("try-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#attempt(() => this.#judge(inputById("try-play").value));
    });
    board.addEventListener("change", () => {
      if (!board.turn) return;
      inputById("try-play").value = board.turn.text;
      if (board.turn.complete) void this.#attempt(() => this.#judge(inputById("try-play").value));
    });
  }

  /** @param {Decision | null} decision */
  show(decision) {
    [this.#decision, this.#tried, this.#host.hidden] = [decision, [], !decision];
    this.#version += 1;
    if (!decision) return;
    const { on_roll: seat } = decision.position;
    byId("at-score").replaceChildren(scoreTable(decision.score, [this.#table.names[seat], this.#table.names[1 - seat]]));
    if (!byId("deeper")) return;
    byId("subject").hidden = !decision.orCube;
    inputById("subject").value = "play";
    this.#changeSubject();
  }

  get #xgid() {
    const { xgid } = /** @type {Decision} */ (this.#decision).position;
    return inputById("subject").value === "cube" ? xgid.replace(/^((?:[^:]*:){4})\d\d/, (_, before) => `${before}00`) : xgid;
  }

  get #isPlay() {
    return Boolean(this.#decision?.position.dice) && inputById("subject").value === "play";
  }

  #changeSubject() {
    this.#version += 1;
    byId("try").hidden = !this.#isPlay;
    byId("try-form").hidden = byId("workbench-error").hidden = true;
    byId("evaluations").replaceChildren();
    if (this.#known?.has(this.#xgid) ?? true) void this.#attempt(() => this.#refresh());
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    const [version, notice] = [this.#version, byId("workbench-error")];
    notice.hidden = true;
    try {
      await work();
    } catch (error) {
      if (version === this.#version) Object.assign(notice, { hidden: false, textContent: /** @type {Error} */ (error).message });
    }
  }

  /** The analysis board's answer, or null if the reader has moved on. @param {string[]} tried @returns {Promise<Answer | null>} */
  async #ask(tried) {
    const version = this.#version;
    const query = new URLSearchParams([["id", this.#xgid], ["play", this.#decision?.played ?? ""], ...tried.map((play) => ["try", play])]);
    const answer = await fetchJson(`${this.#host.dataset.answerUrl}?${query}`, {});
    return version === this.#version ? answer : null;
  }

  async #startTurn() {
    [byId("try-form").hidden, inputById("try-play").value] = [false, ""];
    if (matchMedia("(pointer: fine)").matches) byId("try-play").focus();
    const answer = await this.#ask([]);
    if (!answer?.graph || !answer.position.dice || byId("try-form").hidden) return;
    this.#table.show(answer.position);
    this.#table.board.startTurn(answer.position.on_roll, answer.position.dice, answer.graph);
    byId("seat-top").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} play */
  async #judge(play) {
    const tried = [...this.#tried, play].slice(-MOST_TRIED);
    const answer = await this.#ask(tried);
    if (!answer?.plays.length) return;
    [this.#tried, byId("try-form").hidden] = [tried, true];
    const seat = answer.position.on_roll;
    this.#table.show(answer.position);
    this.#decision?.showPlays(answer);
    const { moves } = answer.plays[answer.tried.at(-1) ?? 0];
    this.#table.board.annotate({ arrows: [{ seat, moves, kind: "played" }, { seat, moves: answer.plays[0].moves, kind: "best" }] });
  }

  /** @param {string} level */
  async #evaluate(level) {
    const [position, played] = [this.#xgid, this.#decision?.played];
    const plays = this.#isPlay ? [...(played ? [played] : []), ...this.#tried] : [];
    await request("POST", "evaluations/", { position, level, plays, trials: Number(inputById("trials").value) });
    this.#known?.add(position);
    if (this.#decision) await this.#refresh();
  }

  /** Shows the newest search and the newest rollout of this decision, and follows them until they end. */
  async #refresh() {
    const version = this.#version;
    clearTimeout(this.#timer);
    /** @type {{results: Evaluation[]}} */
    const { results } = await request("GET", `evaluations/?${new URLSearchParams({ position: this.#xgid })}`);
    if (version !== this.#version || !this.#decision) return;
    const newest = new Set(["deep", "rollout"].map((level) => results.find((each) => each.level === level)));
    const shown = results.filter((each) => newest.has(each) || isOpen(each));
    const name = this.#table.names[this.#decision.position.on_roll];
    const cancel = (/** @type {number} */ id) => this.#attempt(() => request("POST", `evaluations/${id}/cancel/`).then(() => this.#refresh()));
    byId("evaluations").replaceChildren(make("div.stack.tight", ...shown.map((each) => evaluationBlock(each, name, () => cancel(each.id)))));
    if (shown.some(isOpen)) this.#poll(version);
  }

  /** A failure is tried again, since a rollout outlasts a restart of the site. @param {number} version */
  #poll(version) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => version === this.#version && this.#refresh().catch(() => this.#poll(version)), POLL_MS);
  }
}
