/** The engine's answers as tables. */
/** @import { Board } from "../board/board.js" */
/** @import { Candidate, CubeReview, Grade } from "./types.js" */
import { gettext } from "../board/text.js";
import { make } from "../site/dom.js";
import { percent, signed } from "./numbers.js";

/** @param {Grade} grade @param {number} loss */
export function gradeBadge(grade, loss) {
  if (!grade) return null;
  const words = grade === "blunder" ? gettext("Blunder") : gettext("Error");
  return make(`span.badge.${grade === "blunder" ? "bad" : "warn"}`, `${words} ${signed(-loss)}`);
}

/**
 * The best plays. Choosing one draws it on the board.
 * @param {Candidate[]} candidates
 * @param {Board} board
 * @param {number} seat
 * @param {string} playedLabel
 * @param {number} [answer]  The row of the reader's answer to a problem.
 */
export function playsTable(candidates, board, seat, playedLabel = gettext("played"), answer = undefined) {
  const rows = candidates.map((each, place) => {
    const button = make("button.study-play", each.text, each.played && make("span.badge.accent", playedLabel), place > 0 && place === answer && make("span.badge", gettext("yours")));
    const [win, gammon, , loseGammon] = each.chances;
    const row = make(
      "tr",
      make("td", button),
      make("td.number", place ? make("span.muted", `(−${each.loss.toFixed(3)})`) : make("strong", signed(each.equity))),
      ...[win, gammon, loseGammon].map((chance) => make("td.number", percent(chance))),
      make("td.number.muted", String(each.depth)),
    );
    row.addEventListener("click", () => {
      for (const other of rows) other.classList.toggle("mine", other === row);
      board.annotate({ arrows: [{ seat, moves: each.moves, kind: place ? "played" : "best" }] });
    });
    return row;
  });
  const head = make(
    "tr",
    make("th", gettext("Play")),
    heading(gettext("Equity"), gettext("The best play’s equity, and what each other play loses")),
    heading(gettext("Win"), gettext("Games won, in percent")),
    heading(gettext("G"), gettext("Gammons won, in percent")),
    heading(gettext("Lose G"), gettext("Gammons lost, in percent")),
    heading(gettext("Ply"), gettext("How many rolls ahead the engine looked")),
  );
  return make("table.table.compact.study-plays", make("thead", head), make("tbody", ...rows));
}

/** @param {CubeReview} cube @param {string} doubler @param {string} playedLabel */
export function cubeTable(cube, doubler, playedLabel = gettext("played")) {
  const rows = cube.options.map(({ text, equity, best, played }) =>
    make(
      "tr",
      make("td", text, best && make("span.badge.good", gettext("best")), played && make("span.badge.accent", playedLabel), played && gradeBadge(cube.grade, cube.loss)),
      make("td.number", best ? make("strong", signed(equity)) : signed(equity)),
    ),
  );
  const head = make("tr", make("th", make("strong", cube.verdict)), make("th.number", gettext("Equity")));
  const depth = gettext("%(depth)s-ply.", { depth: cube.depth });
  return make("div", make("table.table.compact", make("thead", head), make("tbody", ...rows)), make("p.study-note", `${chancesLine(cube.chances, doubler)} ${depth}`));
}

/** @param {number[]} chances @param {string} name */
export function chancesLine([win, gammon, , loseGammon], name) {
  const values = { name, win: `${percent(win)}%`, gammon: `${percent(gammon)}%`, lose: `${percent(loseGammon)}%` };
  return gettext("%(name)s wins %(win)s, with %(gammon)s gammons, and loses a gammon in %(lose)s.", values);
}

/** @param {string} text @param {string} meaning */
function heading(text, meaning) {
  return Object.assign(make("th.number", text), { title: meaning });
}
