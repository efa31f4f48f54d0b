/** The end of a match: who won and how, a rematch, and the check of the dice. */
/** @import { Connection } from "./connection.js" */
/** @import { State } from "./types.js" */
/** @import { Witness } from "./witness.js" */
import { gettext } from "../board/text.js";
import { deafen } from "../site/taps.js";
import { find, setText } from "../site/dom.js";
import { request } from "./api.js";
import { announce, flash } from "./notices.js";
import { isOver } from "./state.js";
import { matchHeadline, matchReason, scoreText } from "./words.js";

export class Result {
  #card = find("#result");
  #shown = false;
  #state;

  /** @param {State} state @param {Connection} connection @param {Witness} witness */
  constructor(state, connection, witness) {
    const { id, players, seat } = state;
    this.#state = state;
    const verdict = find("#dice-verdict");
    const rematch = find("#rematch");
    /** @param {Error} error */
    const failed = (error) => flash(error.message);

    find("#check-dice").addEventListener("click", () =>
      request("GET", `matches/${id}/dice/`)
        .then((record) => witness.check(record, this.#state))
        .then(({ fair, text }) => {
          verdict.dataset.fair = String(fair);
          setText(
            find("b", verdict),
            fair ? gettext("The dice check out.") : gettext("The dice do not check out."),
          );
          setText(find("span", verdict), text);
          verdict.hidden = false;
          announce(`${find("b", verdict).textContent} ${text}`);
        }, failed),
    );
    /** The match that the opponent has offered. Accepting only goes there, so it challenges nobody. */
    let offered = "";
    rematch.addEventListener("click", () => {
      if (offered) return location.assign(`${offered}?ready=1`);
      request("POST", `matches/${id}/rematch/`).then(
        (next) => location.assign(`/matches/${next.id}/?ready=1`),
        failed,
      );
    });
    connection.on("rematch", (/** @type {{url: string | null, by: string | null}} */ { url, by }) => {
      const before = offered;
      offered = (seat !== null && by !== players[seat] && url) || "";
      if (offered === before) return;
      const text = offered
        ? gettext("%(name)s offers a rematch.", { name: by ?? "" })
        : gettext("The rematch is no longer on offer.");
      setText(find("#rematch-offer"), text);
      setText(rematch, offered ? gettext("Accept rematch") : gettext("Rematch"));
      announce(text);
      if (offered) this.#open(true);
      else deafen(rematch);
    });
    find("#close-result").addEventListener("click", () => this.#open(false));
    find("#show-result").addEventListener("click", () => this.#open(true));
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    if (!isOver(state)) return;
    const played = state.last_game !== null;
    setText(find("h2", this.#card), matchHeadline(state));
    setText(find(".final-score", this.#card), state.score.some(Boolean) ? scoreText(state, state.score) : "");
    setText(find(".reason", this.#card), matchReason(state));
    for (const part of document.querySelectorAll("[data-if-played]")) part.toggleAttribute("hidden", !played);
    if (!this.#shown) this.#open(true);
    this.#shown = true;
  }

  /** @param {boolean} open */
  #open(open) {
    this.#card.hidden = !open;
    find("#show-result").hidden = open;
  }
}
