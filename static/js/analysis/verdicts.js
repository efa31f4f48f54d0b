/** The engine's answers as tables. */
/** @import { Board } from "../board/board.js" */
/** @import { Candidate, CubeReview, Grade, Score } from "./types.js" */
import { gettext } from "../board/text.js";
import { make } from "../site/dom.js";
import { fixed, percent, signed } from "./numbers.js";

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
 * @param {{playedLabel?: string, own?: number[], score?: Score}} options  `own` are the rows of the reader's plays.
 */
export function playsTable(candidates, board, seat, { playedLabel = gettext("played"), own = [], score } = {}) {
  const detail = make("p.study-note");
  const describe = (/** @type {Candidate} */ { text, chances, equity }) => (detail.textContent = `${chancesLine(chances, text)} ${matchLine(equity, score)}`);
  describe(candidates[own.at(-1) ?? 0]);
  const rows = candidates.map((each, place) => {
    const button = make("button.study-play", each.text, each.played && make("span.badge.accent", playedLabel), own.includes(place) && make("span.badge", gettext("yours")));
    const [win, gammon, , loseGammon] = each.chances;
    const row = make(
      "tr",
      make("td", button),
      make("td.number", place ? make("span.muted", `(−${fixed(each.loss, 3)})`) : make("strong", signed(each.equity))),
      ...[win, gammon, loseGammon].map((chance) => make("td.number", percent(chance))),
      make("td.number.muted", String(each.depth)),
    );
    row.addEventListener("click", () => {
      for (const other of rows) other.classList.toggle("mine", other === row);
      describe(each);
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
  return make("div", make("table.table.compact.study-plays", make("thead", head), make("tbody", ...rows)), detail);
}

/** @param {CubeReview} cube @param {string} doubler @param {{playedLabel?: string, score?: Score}} options */
export function cubeTable(cube, doubler, { playedLabel = gettext("played"), score } = {}) {
  const ends = score?.match_chances;
  const rows = cube.options.map(({ text, equity, best, played }) =>
    make(
      "tr",
      make("td", text, best && make("span.badge.good", gettext("best")), played && make("span.badge.accent", playedLabel), played && gradeBadge(cube.grade, cube.loss)),
      make("td.number", best ? make("strong", signed(equity)) : signed(equity)),
      ends && make("td.number", percent(matchChance(equity, ends))),
    ),
  );
  const head = make("tr", make("th", make("strong", cube.verdict)), make("th.number", gettext("Equity")), ends && heading(gettext("Match"), gettext("Matches won, in percent")));
  const depth = gettext("%(depth)s-ply.", { depth: cube.depth });
  return make("div", make("table.table.compact", make("thead", head), make("tbody", ...rows)), make("p.study-note", `${chancesLine(cube.chances, doubler)} ${depth}`));
}

/** @param {number[]} chances @param {string} name */
export function chancesLine(chances, name) {
  const [win, gammon, backgammon, loseGammon, loseBackgammon] = chances.map((chance) => `${percent(chance)}%`);
  return gettext("%(name)s wins %(win)s (gammon %(gammon)s, backgammon %(backgammon)s), and loses a gammon in %(loseGammon)s (backgammon %(loseBackgammon)s).", { name, win, gammon, backgammon, loseGammon, loseBackgammon });
}

/** @param {number} equity @param {number[]} ends */
const matchChance = (equity, [lose, win]) => Math.min(Math.max(lose + ((win - lose) * (equity + 1)) / 2, 0), 1);

/** @param {number} equity @param {Score} [score] */
export function matchLine(equity, score) {
  return score?.match_chances ? gettext("Match-winning chances: %(chance)s.", { chance: `${percent(matchChance(equity, score.match_chances))}%` }) : "";
}

/** Take points and gammon values. @param {Score} score @param {string[]} names  The player on roll first. */
export function scoreTable({ take_points, gammon_values, doubled_gammon_values }, names) {
  /** @type {[string, string[]][]} */
  const lines = [[gettext("Gammon value"), gammon_values.map((value) => fixed(value, 2))]];
  if (doubled_gammon_values.length) {
    const takePoints = (/** @type {number} */ live) => take_points.map((each) => (each ? `${percent(each[live])}%` : "–"));
    lines.unshift([gettext("Take point, dead cube"), takePoints(0)], [gettext("Take point, live cube"), takePoints(1)]);
    lines.push([gettext("Gammon value once doubled"), doubled_gammon_values.map((value) => fixed(value, 2))]);
  }
  const head = make("tr", make("td"), ...names.map((name) => make("th.number", make("span.study-name", name))));
  const rows = lines.map(([label, cells]) => make("tr", make("td", label), ...cells.map((cell) => make("td.number", cell))));
  return make("table.table.compact", make("thead", head), make("tbody", ...rows));
}

/** @param {string} text @param {string} meaning */
function heading(text, meaning) {
  return Object.assign(make("th.number", text), { title: meaning });
}
