/** The waiting room: the terms, who is ready, and the seed that the reader adds to the dice. */
/** @import { Connection } from "./connection.js" */
/** @import { Table } from "./table.js" */
/** @import { State } from "./types.js" */
/** @import { Witness } from "./witness.js" */
import { gettext } from "../board/text.js";
import { deafen } from "../site/taps.js";
import { find, setText } from "../site/dom.js";

/** Milliseconds for which the page may be out of sight before its reader counts as having left. */
const AWAY_AFTER = 60_000;

export class WaitingRoom {
  #card = find("#waiting-room");
  #table;
  #connection;
  #away = 0;
  #witness;
  /**
   * The reader has said that they are ready, here or on the page before. That is passed on whenever
   * they are looking at the page and the server does not have it, as after a lost connection.
   */
  #willing = new URLSearchParams(location.search).has("ready");

  /** @param {Table} table @param {Connection} connection @param {Witness} witness */
  constructor(table, connection, witness) {
    this.#table = table;
    this.#connection = connection;
    this.#witness = witness;
    // Left in the address, the word would be given again by anyone who followed a copy of the link.
    if (this.#willing) history.replaceState(null, "", location.pathname);
    find("#ready").addEventListener("click", () => {
      this.#willing = true;
      this.#sendReady();
    });
    connection.on("line", () => this.#sendReady());
    document.addEventListener("visibilitychange", () => {
      clearTimeout(this.#away);
      if (!document.hidden) this.#sendReady();
      else if (this.#willing && table.state.status === "waiting")
        this.#away = setTimeout(() => connection.send({ type: "away" }), AWAY_AFTER);
    });
  }

  /** @param {State} state */
  show({ status, seat, ready, left, actions, players, commitment }) {
    this.#card.hidden = status !== "waiting";
    if (this.#card.hidden) return;
    players.forEach((_, each) => {
      const line = find(`[data-ready="${each}"]`, this.#card);
      line.classList.toggle("is-ready", ready[each]);
      const absent = left[each] && each !== seat ? gettext("was ready, then left") : gettext("not ready yet");
      setText(find("small", line), ready[each] ? gettext("ready") : absent);
    });
    setText(find("code", this.#card), commitment);
    const [accept, cancel] = [find("#ready"), find('[data-command="cancel"]', this.#card)];
    if (!accept.hidden && !actions.includes("ready")) {
      // It spreads into the place of the button that has just been tapped.
      deafen(cancel);
      setText(cancel, gettext("Cancel the match"));
    }
    accept.hidden = !actions.includes("ready");
    find("#called-back").hidden = seat === null || !ready[seat] || !left[1 - seat];
  }

  #sendReady() {
    const { seat, actions } = this.#table.state;
    const present = this.#connection.online && !document.hidden;
    if (this.#willing && present && seat !== null && actions.includes("ready"))
      this.#table.send({ action: "ready", seed: this.#witness.seed(seat) });
  }
}
