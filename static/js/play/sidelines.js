/**
 * Everything around the board that follows the match: plates, scoresheet, menu, notices and the
 * tab's title.
 */
/** @import { Board } from "../board/board.js" */
/** @import { MatchEvent, Played, State } from "./types.js" */
import { gettext, ngettext } from "../board/text.js";
import { notifyIfAway } from "../site/notifications.js";
import { find, setText } from "../site/dom.js";
import { announce } from "./notices.js";
import { Plates } from "./plates.js";
import { Scoresheet } from "./scoresheet.js";
import { isMyTurn, isOver } from "./state.js";
import { points, rollName } from "./words.js";

/** @param {Played} played */
const playText = ({ dice, moves, text }) =>
  `${rollName(dice)}: ${moves.length ? text : gettext("no legal play")}`;

export class Sidelines {
  plates = new Plates();
  #scoresheet = new Scoresheet();
  #board;
  #state;
  /** @type {boolean[] | null} */
  #present = null;

  /** @param {State} state @param {Board} board */
  constructor(state, board) {
    this.#board = board;
    this.#state = state;
    board.addEventListener("change", () => this.plates.pips(board.position));
  }

  /** @param {State} state @param {MatchEvent} event */
  happening(state, event) {
    const { plates } = this;
    if (event.kind === "played") plates.note(event.seat, playText(event));
    else if (event.kind === "doubled")
      plates.note(event.seat, gettext("Doubled to %(value)s", { value: event.value }));
    else if (event.kind === "took") plates.note(event.seat, gettext("Took"));
    else if (event.kind === "beavered")
      plates.note(event.seat, gettext("Beavered to %(value)s", { value: event.value }));
    else if (event.kind === "resignation_declined") plates.note(event.seat, gettext("Declined"));
    else if (event.kind === "game_started") {
      find("#waiting-room").hidden = true;
      if (event.number === 1) this.#board.sound("notice");
    } else if (event.kind === "game_ended") {
      const { winner, value, score } = event.result;
      plates.note(winner, gettext("Won %(points)s", { points: points(value) }));
      plates.note(1 - winner, "");
      plates.score(score);
      plates.pips(this.#board.position);
      this.#scoresheet.add(state, [event.result]);
    }
  }

  /** @param {State} state */
  show(state) {
    const { last_play: lastPlay, last_game: lastGame, pause, actions } = state;
    if (lastPlay && !state.events.length && !isOver(state))
      this.plates.note(lastPlay.seat, playText(lastPlay));
    if (isMyTurn(state) && !isMyTurn(this.#state))
      notifyIfAway(gettext("It is your turn."), location.pathname);
    this.#state = state;
    this.plates.show(state);
    this.plates.pips(this.#board.position);
    if (lastGame) this.#scoresheet.add(state, [lastGame]);
    setText(
      find("#game"),
      state.status === "playing" ? gettext("Game %(number)s", { number: state.game }) : "",
    );
    find("#crawford").hidden = !state.crawford || isOver(state);

    const asked = pause && !pause.paused ? pause.asking : null;
    for (const control of document.querySelectorAll("[data-needs]")) {
      const needs = control.getAttribute("data-needs") ?? "";
      control.toggleAttribute("hidden", !actions.includes(needs) || (needs === "pause" && asked !== null));
    }
    this.#showPauseRequest(state, asked);
    this.#showPresence();
    // A count of other matches that are waiting may come first in the title.
    document.title = document.title.replace(/^(\(\d+\) )?(● )?/, isMyTurn(state) ? "$1● " : "$1");
    Object.assign(find("#match").dataset, { status: state.status, decision: state.decision });
  }

  /** @param {{players: boolean[], spectators: number}} presence */
  presence({ players, spectators }) {
    const { seat, players: names, status } = this.#state;
    const other = seat === null ? null : 1 - seat;
    if (other !== null && status === "playing" && this.#present && this.#present[other] !== players[other]) {
      const name = names[other];
      announce(
        players[other] ? gettext("%(name)s is back.", { name }) : gettext("%(name)s has left.", { name }),
      );
    }
    this.#present = players;
    this.#showPresence();
    setText(
      find("#spectators"),
      spectators ? ngettext("%(count)s watching", "%(count)s watching", spectators) : "",
    );
  }

  #showPresence() {
    const { bots, seat } = this.#state;
    this.plates.presence(bots.map((bot, each) => bot || each === seat || (this.#present?.[each] ?? true)));
  }

  /** @param {State} state @param {number | null} asker */
  #showPauseRequest({ seat, players }, asker) {
    const notice = find("#pause-request");
    const appears = notice.hidden && asker !== null && seat !== null;
    notice.hidden = asker === null || seat === null;
    if (asker === null) return;
    const mine = asker === seat;
    const text = mine
      ? gettext("You have asked to pause.")
      : gettext("%(name)s asks to pause.", { name: players[asker] });
    setText(find("span", notice), text);
    setText(find('[data-command="resume"]', notice), mine ? gettext("Withdraw") : gettext("Refuse"));
    find('[data-command="pause"]', notice).hidden = mine;
    if (!appears) return;
    announce(text);
    if (!mine) this.#board.sound("notice");
  }
}
