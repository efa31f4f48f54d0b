/** One lesson, a step at a time. It knows no rules: the server judges every try. */
/** @import { Board } from "../board/board.js" */
/** @import { Choice, Situation, Step, Verdict } from "./types.js" */
import { byId } from "../site/dom.js";
import { settle } from "../board/motion.js";
import { writePlay } from "../board/notation.js";
import { sayPlay } from "../board/speech.js";
import { gettext } from "../board/text.js";
import * as panel from "./panel.js";

const LEARNER = 0;
/** Milliseconds for which a double lies on the board before it is answered. */
const THINKING = 900;

/** @param {Event} event */
const detailOf = (event) => /** @type {CustomEvent} */ (event).detail;

export class Lesson {
  #board;
  #steps;
  #done;
  #index = 0;
  #solved = false;
  /** Counts steps opened and tries made, so that a late answer can tell that it was overtaken. */
  #epoch = 0;

  /** @param {Board} board @param {Step[]} steps @param {number} done */
  constructor(board, steps, done) {
    this.#board = board;
    this.#steps = steps;
    this.#done = done;
    board.addEventListener("change", () => this.#moved());
    board.addEventListener("confirm", () => this.attempt(""));
    board.addEventListener("refuse", (event) => {
      const { start, end } = detailOf(event);
      this.attempt(end === null ? String(start) : writePlay([[start, end]]));
    });
    for (const type of ["tap", "miss"]) board.addEventListener(type, (event) => this.#tapped(detailOf(event)));
  }

  get #step() {
    return this.#steps[this.#index];
  }

  /** Opens the step that the address names, if it has been reached, or else the first not done. */
  open() {
    const named = Number(location.hash.slice(1)) - 1;
    if (this.#steps[named]) this.#go(Math.min(named, this.#done));
    else if (!this.#epoch) this.#go(this.#done < this.#steps.length ? this.#done : 0);
  }

  /** Takes a move, a point's number, or with nothing typed a confirmation. @param {string} text */
  type(text) {
    if (text && this.#board.turn && this.#board.type(text) === "played") return;
    if (text || this.#board.turn) this.attempt(text);
  }

  /** @param {string} more  The answer, or in a turn what is tried after the moves made so far. */
  async attempt(more) {
    if (this.#solved) return;
    const epoch = ++this.#epoch;
    const answer = more === "double" ? more : `${this.#board.turn?.text ?? ""} ${more}`;
    const verdict = await judge(this.#index + 1, answer);
    if (epoch !== this.#epoch) return;
    if (!verdict) return panel.showNote(gettext("The server gave no answer. Try again, or reload the page."));
    if (verdict.outcome === "solved") return this.#succeed(verdict);
    if (verdict.outcome === "missed") this.#set();
    panel.showVerdict(verdict);
  }

  /** @param {number} index */
  #go(index) {
    this.#epoch += 1;
    this.#index = index;
    this.#solved = false;
    history.replaceState(null, "", `#${index + 1}`);
    panel.showSteps(index, this.#done);
    panel.showTask(this.#step);
    this.#set();
  }

  /** Puts the board as the step begins. */
  #set() {
    const { scene, plays } = this.#step;
    this.#show(scene);
    if (plays && scene.dice) this.#board.startTurn(LEARNER, scene.dice.values, plays);
    this.#offer();
  }

  /** @param {Situation} situation */
  #show(situation) {
    this.#board.show(situation, { animate: this.#epoch > 1 });
    panel.showScore(situation);
  }

  #offer() {
    const { options, notes } = this.#step;
    const { turn } = this.#board;
    /** @type {Choice[]} */
    const choices = options?.map(([answer, label]) => ({ label, run: () => this.attempt(answer) })) ?? [
      { label: gettext("Show me"), run: () => this.#hint(), tone: "quiet" },
    ];
    if (turn)
      choices.push(
        { label: gettext("Undo"), run: () => this.#board.undo(), disabled: !turn.moves.length },
        { label: gettext("Confirm"), run: () => this.attempt(""), tone: turn.complete ? "primary" : "" },
      );
    panel.showChoices(choices);
    this.#board.annotate(notes);
  }

  #moved() {
    this.#epoch += 1;
    panel.showVerdict(null);
    panel.announce(sayPlay(this.#board.turn?.moves ?? []));
    this.#offer();
  }

  /** @param {{point: number | null, cube: boolean}} spot */
  #tapped({ point, cube }) {
    const { points, plays, options, scene } = this.#step;
    const mayTry = plays || options?.some(([answer]) => answer === "double");
    if (cube && scene.cube && mayTry) this.attempt("double");
    else if (point !== null && (points || plays)) this.attempt(String(point));
  }

  #hint() {
    const { points = [], moves = [], solution = "" } = this.#step;
    this.#set();
    this.#board.annotate({ arrows: [{ seat: LEARNER, moves }], lit: { seat: LEARNER, points } });
    panel.showNote(
      solution
        ? gettext("Follow the arrows: %(play)s. Then confirm.", { play: solution })
        : gettext("Try the %(point)s-point, which is now lit.", { point: points[0] }),
    );
  }

  /** @param {Verdict} verdict */
  async #succeed(verdict) {
    const [epoch, next] = [this.#epoch, this.#index + 1];
    this.#solved = true;
    this.#done = Math.max(this.#done, next);
    this.#board.stop();
    for (const [index, situation] of verdict.scenes.entries()) {
      if (index) await settle(THINKING);
      if (epoch !== this.#epoch) return;
      const thrown = !this.#board.scene.dice && situation.dice;
      this.#show(situation);
      if (thrown) await this.#board.roll(thrown);
    }
    if (epoch !== this.#epoch) return;
    panel.showSteps(this.#index, this.#done);
    panel.showVerdict(verdict);
    panel.showOnward(next < this.#steps.length ? () => this.#go(next) : null);
  }
}

/**
 * @param {number} step  From 1.
 * @param {string} answer
 * @returns {Promise<Verdict | null>}  Null if the server gave none.
 */
async function judge(step, answer) {
  const body = new URLSearchParams({ answer, csrfmiddlewaretoken: byId("main").dataset.csrf ?? "" });
  const response = await fetch(`${step}/`, { method: "POST", body }).catch(() => null);
  return response?.ok ? response.json().catch(() => null) : null;
}
