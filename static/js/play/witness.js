/**
 * This browser's own evidence about a match's dice, and the check of the server's record against
 * it.
 */
/** @import { State } from "./types.js" */
import { gettext, ngettext } from "../board/text.js";
import { randomHex } from "./random.js";
import { isOver } from "./state.js";
import { Shelf } from "./storage.js";

/**
 * @typedef {object} Evidence
 * @property {string} commitment  As first seen.
 * @property {boolean} early  It was seen before the match began.
 * @property {{seat: number, text: string} | null} seed  The one that this browser sent.
 * @property {Record<number, number[][]>} rolls  Those seen dealt, by the sequence of the state that brought them.
 *
 * @typedef {{commitment: string, player_seeds: string[], rolls: number[][], server_seed: string | null}} DiceRecord
 * @typedef {{fair: boolean, text: string}} Verdict
 */

export class Witness {
  /** @type {Shelf<Evidence>} */
  #shelf;

  /** @param {State} state */
  constructor(state) {
    this.#shelf = new Shelf("dice", state.id);
    if (!this.#shelf.read() && !isOver(state)) {
      this.#shelf.write({
        commitment: state.commitment,
        early: state.status === "waiting",
        seed: null,
        rolls: {},
      });
    }
  }

  /** @param {State} state */
  observe(state) {
    const rolls = state.events.flatMap((event) =>
      event.kind === "rolled" || event.kind === "opening_tie" ? [event.dice] : [],
    );
    const evidence = rolls.length ? this.#shelf.read() : null;
    if (evidence) this.#shelf.write({ ...evidence, rolls: { [state.sequence]: rolls, ...evidence.rolls } });
  }

  /**
   * The reader's seed: random, and the same from every tab and after every retry.
   * @param {number} seat
   */
  seed(seat) {
    const evidence = this.#shelf.read();
    const text = evidence?.seed?.text ?? randomHex(16);
    if (evidence) this.#shelf.write({ ...evidence, seed: { seat, text } });
    return text;
  }

  /** @param {DiceRecord} record @param {State} state @returns {Promise<Verdict>} */
  async check(record, { left }) {
    // The hashes are large, and no match needs them before its end.
    const { faultIn } = await import("./dice-check.js");
    let evidence = this.#shelf.read();
    // A player who left before the start may have come back with another browser, and its seed.
    if (evidence?.seed && left[evidence.seed.seat] && !record.player_seeds.includes(evidence.seed.text))
      evidence = { ...evidence, seed: null };
    const fault = faultIn(record, evidence);
    if (fault)
      return {
        fair: false,
        text: `${fault} ${gettext("Download the record, and show it to whoever runs this site.")}`,
      };
    const count = record.rolls.length;
    const follow = ngettext(
      "The %(count)s roll follows from the server’s secret seed and the players’ seeds.",
      "All %(count)s rolls follow from the server’s secret seed and the players’ seeds.",
      count,
    );
    let proof = gettext(
      "This browser did not see the match begin, so it takes the server’s word for when that seed was sealed.",
    );
    if (evidence?.early) {
      proof = evidence.seed
        ? gettext(
            "The server sealed its seed before this browser chose yours, so nobody picked or changed the dice.",
          )
        : gettext(
            "This browser saw the server’s seed sealed before the match began, so no roll was changed since.",
          );
    }
    return { fair: true, text: `${follow} ${proof}` };
  }
}
