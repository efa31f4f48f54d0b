/** The table of finished games. */
/** @import { GameResult, State } from "./types.js" */
import { gettext } from "../board/text.js";
import { find, make } from "../site/dom.js";
import { request } from "./api.js";
import { reckoning, scoreText } from "./words.js";

export class Scoresheet {
  #root = find("#scoresheet");
  /** @type {Map<number, GameResult>} */
  #games = new Map();

  /** @param {State} state @param {GameResult[]} games */
  add(state, games) {
    if (games.every((game) => this.#games.has(game.number))) return;
    for (const game of games) this.#games.set(game.number, game);
    const ordered = [...this.#games.values()].sort((a, b) => a.number - b.number);
    find("tbody", this.#root).replaceChildren(...ordered.map((game) => row(state, game)));
    this.#root.classList.add("filled");
    if (ordered.length < ordered[ordered.length - 1].number) this.#fetchMissed(state);
  }

  /** @param {State} state */
  async #fetchMissed(state) {
    const answer = await request("GET", `matches/${state.id}/games/`).catch(() => null);
    if (answer) this.add(state, answer.results);
  }
}

/** @param {State} state @param {GameResult} game */
function row(state, game) {
  const sum = reckoning(state, game);
  const how = game.crawford ? gettext("%(sum)s (Crawford)", { sum }) : sum;
  const result = make("td", make("b", `${state.players[game.winner]} +${game.points}`), make("small", how));
  return make("tr", make("td", String(game.number)), result, make("td", scoreText(state, game.score)));
}
