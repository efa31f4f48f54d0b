/** Each player's plate: colour, score, pips, last play and presence. */
/** @import { Position } from "../board/types.js" */
/** @import { State } from "./types.js" */
import { pipCount } from "../board/position.js";
import { gettext, isolated, ngettext } from "../board/text.js";
import { find, setText } from "../site/dom.js";
import { seatOf } from "./state.js";

export class Plates {
  #plates = [0, 1].map((seat) => find(`.plate[data-seat="${seat}"]`));
  /**
   * A small screen has no room in the plates for what was done last, and gives it one line
   * elsewhere.
   */
  #latest = find("#last");

  /** @param {State} state */
  show(state) {
    this.score(state.score);
    this.#plates.forEach((plate, seat) =>
      plate.classList.toggle("to-act", seatOf(state, state.to_act) === seat),
    );
  }

  /** @param {number[]} score */
  score(score) {
    this.#plates.forEach((plate, seat) => setText(find(".score b", plate), String(score[seat])));
  }

  /** @param {Position} position */
  pips(position) {
    const counts = position.map(pipCount);
    this.#plates.forEach((plate, seat) => {
      const lead = counts[seat] - counts[1 - seat];
      setText(find(".pips b", plate), String(counts[seat]));
      setText(find(".pips span", plate), ngettext("pip", "pips", counts[seat]));
      setText(find(".pips small", plate), lead ? `${lead < 0 ? "−" : "+"}${Math.abs(lead)}` : "");
    });
  }

  /**
   * What a player did last.
   * @param {number} seat
   * @param {string} text
   */
  note(seat, text) {
    const plate = this.#plates[seat];
    setText(find(".last", plate), text);
    if (text) setText(this.#latest, `${isolated(find(".player", plate).textContent ?? "")} · ${text}`);
  }

  /** @param {number} bottom  The seat on the near side of the board. */
  nearest(bottom) {
    this.#plates.forEach((plate, seat) => {
      plate.classList.toggle("near", seat === bottom);
      plate.classList.toggle("far", seat !== bottom);
    });
  }

  /** @param {(seat: number) => string} shade */
  colours(shade) {
    this.#plates.forEach((plate, seat) => (plate.dataset.shade = shade(seat)));
  }

  /** @param {boolean[]} present */
  presence(present) {
    this.#plates.forEach((plate, seat) =>
      setText(find(".presence", plate), present[seat] ? "" : gettext("away")),
    );
  }
}
