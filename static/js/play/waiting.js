/** The waiting room: the terms, who is ready, and the seed that the reader adds to the dice. */
/** @import { Connection } from "./connection.js" */
/** @import { Table } from "./table.js" */
/** @import { State } from "./types.js" */
/** @import { Witness } from "./witness.js" */
import { gettext } from "../board/text.js";
import { find, setText } from "./dom.js";

export class WaitingRoom {
  #card = find("#waiting-room");
  #table;
  #witness;
  /**
   * The reader has said that they are ready, here or on the page before, and the server has yet to
   * hear it.
   */
  #willing = new URLSearchParams(location.search).has("ready");

  /** @param {Table} table @param {Connection} connection @param {Witness} witness */
  constructor(table, connection, witness) {
    this.#table = table;
    this.#witness = witness;
    // Left in the address, the word would be given again by anyone who followed a copy of the link.
    if (this.#willing) history.replaceState(null, "", location.pathname);
    find("#ready").addEventListener("click", () => {
      this.#willing = true;
      if (connection.online) this.#sendReady();
    });
    connection.on("line", () => connection.online && this.#sendReady());
  }

  /** @param {State} state */
  show({ status, seat, ready, actions, players, commitment }) {
    this.#card.hidden = status !== "waiting";
    if (this.#card.hidden) return;
    players.forEach((_, each) => {
      const line = find(`[data-ready="${each}"]`, this.#card);
      line.classList.toggle("is-ready", ready[each]);
      setText(find("small", line), ready[each] ? gettext("ready") : gettext("not ready yet"));
    });
    setText(find("code", this.#card), commitment);
    find("#ready").hidden = !actions.includes("ready");
  }

  #sendReady() {
    const { seat, actions } = this.#table.state;
    if (this.#willing && seat !== null && actions.includes("ready"))
      this.#table.send({ action: "ready", seed: this.#witness.seed(seat) });
  }
}
