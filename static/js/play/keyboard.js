/**
 * Play by keyboard. Whatever is typed anywhere on the page goes to one field, and nothing happens
 * before Enter, so a stray key cannot double or take.
 */
/** @import { Board } from "../board/board.js" */
/** @import { Table } from "./table.js" */
import { readPlay } from "../board/notation.js";
import { pipCount } from "../board/position.js";
import { sayCheckers, sayPlay } from "../board/speech.js";
import { gettext } from "../board/text.js";
import { find } from "../site/dom.js";
import { announce, flash } from "./notices.js";
import { rollName } from "./words.js";

/**
 * The whole situation, by the reader's point numbers.
 * @param {Table} table
 * @param {Board} board
 */
export function situation({ state }, { position }) {
  const near = state.seat ?? 0;
  const sides = [near, 1 - near].map((seat) =>
    gettext("%(name)s, score %(score)s, %(pips)s pips: %(checkers)s.", {
      name: state.players[seat],
      score: state.score[seat],
      pips: pipCount(position[seat]),
      checkers: sayCheckers(position, seat, near),
    }),
  );
  const { value, owner } = state.cube;
  let cube = owner
    ? gettext("%(name)s owns the cube at %(value)s.", { name: owner, value })
    : gettext("The cube is centred.");
  if (!state.rules.cube || state.crawford) cube = gettext("There is no cube in this game.");
  const roll = state.dice
    ? gettext("%(name)s has %(roll)s to play.", { name: state.on_roll ?? "", roll: rollName(state.dice) })
    : "";
  return [...sides, cube, roll].join(" ").trim();
}

/** @param {Table} table @param {Board} board */
export function watchKeyboard(table, board) {
  /** @type {HTMLInputElement} */
  const field = find("#typed");

  function usual() {
    const choice = table.dock.choices.find((each) => each.usual);
    if (choice) table.command(choice.command);
  }

  /**
   * Says whether the text was a play.
   * @param {string} text
   */
  function play(text) {
    const { turn } = board;
    if (!turn) return false;
    const outcome = board.type(text);
    if (outcome === "played") {
      flash("");
      announce(`${sayPlay(turn.moves)}. ${turn.complete ? gettext("Press Enter to confirm.") : ""}`);
    } else if (outcome === "illegal") {
      // The board knows only that it is not allowed; the server knows which rule it breaks.
      if (readPlay(text) && !turn.moves.length) table.send({ action: "play", play: text });
      else flash(gettext("“%(text)s” cannot be played now.", { text }));
    }
    return outcome !== "unreadable";
  }

  /**
   * Says whether the text began the name of something that can be done now.
   * @param {string} text
   */
  function word(text) {
    const small = (/** @type {string} */ name) => name.toLocaleLowerCase(document.documentElement.lang);
    const begins = (/** @type {{label: string}} */ { label }) => small(label).startsWith(small(text));
    const buttons = table.dock.choices
      .map(({ label, command }) => ({ label, run: () => table.command(command) }))
      .filter(begins);
    const exact = buttons.find(({ label }) => small(label) === small(text));
    if (!exact && buttons.length > 1) {
      const choices = buttons.map(({ label }) => label).join(" / ");
      flash(gettext("Type more of it: %(choices)s", { choices }));
      return true;
    }
    const others = [
      { label: gettext("swap"), run: () => board.swapDice() },
      { label: gettext("position"), run: () => announce(situation(table, board)) },
    ];
    const meant = exact ?? buttons[0] ?? others.find(begins);
    meant?.run();
    return Boolean(meant);
  }

  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value.trim();
    if (!text) usual();
    else if (!word(text) && !play(text)) {
      flash(
        board.turn
          ? gettext("Write a play like 24/18 13/11, bar/22 or 6/off.")
          : gettext("“%(text)s” cannot be done now.", { text }),
      );
      return field.select();
    }
    field.value = "";
  });

  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const inField = target === field;
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      (!inField && target.closest("input, textarea, select"))
    )
      return;
    if (event.key === "Escape") {
      field.value = "";
      if (table.dock.choices.some(({ command }) => command === "back")) table.command("back");
    } else if (inField && field.value) {
      return;
    } else if (event.key === "Enter" || event.key === " ") {
      if (target.closest("a, button, summary")) return;
      event.preventDefault();
      if (!event.repeat) usual();
    } else if (event.key === "Backspace") {
      if (event.repeat || !board.turn?.moves.length) return;
      table.command("undo");
      announce(gettext("Taken back."));
    } else if (event.key.length === 1) {
      field.focus({ preventScroll: true });
    }
  });
}
