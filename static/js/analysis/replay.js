/** The replay page. The address names the position shown, as in #g2-14: game 2, step 14. */
/** @import { Look } from "../board/types.js" */
/** @import { Notes } from "../board/view.js" */
/** @import { Diagram, Frame, Game, Step } from "./types.js" */
import { gettext } from "../board/text.js";
import { byId, inputById, make, pageData } from "../site/dom.js";
import { signed } from "./numbers.js";
import { drawGraph } from "./graph.js";
import { describe, gradeOf, markLine, scoresheet } from "./scoresheet.js";
import { showPosition } from "./position-tools.js";
import { Table } from "./table.js";
import { cubeTable, gradeBadge, playsTable } from "./verdicts.js";
import { Workbench } from "./workbench.js";

const SWIPE_PIXELS = 40;
// A cube decision nearer than this to a double is worth showing even when it was handled well.
const CLOSE_CUBE = 0.1;

/** @type {{players: string[], length: number, cube: boolean, look: Look, games: Game[], problems: Record<string, number>, evaluated: string[]}} */
const { players, length, cube, look, games, problems, evaluated } = pageData();
const table = new Table(look, players, cube);
const workbench = new Workbench(table, new Set(evaluated));
const urls = /** @type {HTMLElement} */ (document.querySelector(".study")).dataset;
const analysed = "done" in byId("report").dataset;
const gameChoice = inputById("game");

/** @type {Frame[]} */
const frames = games.flatMap(({ steps, standing }, game) =>
  [...steps, undefined].map((step, index) => ({ game, step, standing: step ? step.standing : standing, key: `${game + 1}-${index + 1}` })),
);
let at = -1;
let moveCursor = graph();

function graph() {
  const seat = table.look.bottom;
  return analysed ? drawGraph(byId("graph"), frames, { seat, name: players[seat], length }, go) : () => {};
}

/** @param {number} index */
function go(index) {
  const frame = frames[index];
  if (!frame) return;
  const before = frames[at];
  const stepping = Math.abs(index - at) === 1 && before?.game === frame.game;
  at = index;
  const { step, game, key } = frame;
  const { score, crawford, end, result } = games[game];
  const diagram = step?.position ?? /** @type {Diagram} */ ({ ...end, score, crawford, length, xgid: "", gnu_id: "" });
  table.show(diagram, stepping);
  table.board.annotate({ arrows: step ? arrowsOf(step) : [] });
  byId("verdict").replaceChildren(...(step ? verdictOn(step, key) : [make("h3", result)]));
  if (before?.game !== game) {
    gameChoice.value = String(game);
    byId("moves").replaceChildren(scoresheet(frames.filter((each) => each.game === game), result));
  }
  markLine(byId("moves"), key);
  moveCursor(index);
  showPosition(diagram);
  workbench.show(step ? decisionAt(step, key) : null);
  inputById("link").value = new URL(`#g${key}`, location.href).href;
  rememberSoon();
}

let remembering = 0;

/** Safari refuses more than a few changes of address a second, which a held key would make. */
function rememberSoon() {
  clearTimeout(remembering);
  remembering = setTimeout(() => history.replaceState(null, "", `#g${frames[at].key}`), 150);
}

/** @param {Step} step @returns {Notes["arrows"]} */
function arrowsOf({ seat, moves, play }) {
  const best = play?.candidates[0];
  if (!best || best.played) return [{ seat, moves, kind: best ? "best" : "played" }];
  return [
    { seat, moves, kind: play.grade ? "error" : "played" },
    { seat, moves: best.moves, kind: "best" },
  ];
}

/** @param {Step} step @param {string} key @returns {import("./workbench.js").Decision | null} */
function decisionAt(step, key) {
  const { position, score, play, cube: decision } = step;
  if (!score) return null;
  return {
    position,
    score,
    played: play?.candidates.find(({ played }) => played)?.text,
    orCube: Boolean(decision && position.dice),
    showPlays: ({ plays, tried }) => byId("verdict").replaceChildren(...verdictOn({ ...step, play: play && { ...play, candidates: plays } }, key, tried)),
  };
}

/** @param {Step} step @param {string} key @param {number[]} own  The rows of plays that the reader has tried. */
function verdictOn(step, key, own = []) {
  const { seat, play, cube: decision, luck, position, score } = step;
  const parts = [make("h3", table.checker(seat), describe(step), play && gradeBadge(play.grade, play.loss))];
  if (!step.legal) parts.push(make("p.study-note", gettext("This broke the rules, but it stood.")));
  if (decision) {
    const [noDouble, take] = decision.options;
    if (!position.dice || decision.grade || take.equity > noDouble.equity - CLOSE_CUBE) parts.push(cubeTable(decision, players[position.on_roll], { score }));
  }
  if (play) parts.splice(decision?.grade ? parts.length : 1, 0, playsTable(play.candidates, table.board, seat, { own, score }));
  const onBoard = (/** @type {string} */ text, /** @type {string} */ query) => link("a.button.small", text, `${urls.boardUrl}?${query}&seat=${table.look.bottom}`);
  const links = make(
    "div.row",
    key in problems && link("a.button.small.primary", gettext("Practise this"), `${urls.practiceUrl}${problems[key]}/`),
    onBoard(gettext("Analysis board"), step.missed_double_query ?? step.board_query),
    Boolean(step.missed_double_query && play) && onBoard(gettext("Analyse the play"), step.board_query),
    typeof luck === "number" && make("span.study-pips", gettext("Luck %(luck)s", { luck: signed(luck) })),
  );
  return [...parts, links];
}

/** @param {string} tag @param {string} text @param {string} href */
const link = (tag, text, href) => Object.assign(make(tag, text), { href });

/** @param {number} game */
const startOf = (game) => frames.findIndex((frame) => frame.game === game);

/** @type {Record<string, () => void>} */
const moves = {
  back: () => go(at - 1),
  forward: () => go(at + 1),
  "previous-game": () => go(startOf((frames[at - 1] ?? frames[0]).game)),
  "next-game": () => go(frames[at].game + 1 < games.length ? startOf(frames[at].game + 1) : frames.length - 1),
  "next-mistake": () => {
    const mistakes = frames.flatMap(({ step }, index) => (gradeOf(step) ? [index] : []));
    go(mistakes.find((index) => index > at) ?? mistakes[0]);
  },
  flip: () => {
    table.flip();
    moveCursor = graph();
    go(at);
  },
};
/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "previous-game", ArrowDown: "next-game", m: "next-mistake", f: "flip" };

/** @param {string} hash */
const frameAt = (hash) => frames.findIndex(({ key }) => `#g${key}` === hash);

games.forEach(({ score }, game) => {
  const text = gettext("Game %(number)s of %(count)s, at %(score)s", { number: game + 1, count: games.length, score: score.join("–") });
  gameChoice.append(new Option(text, String(game)));
});
gameChoice.addEventListener("change", () => go(startOf(Number(gameChoice.value))));

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  moves[target.closest("[data-go]")?.getAttribute("data-go") ?? ""]?.();
  const hash = target.closest("a[href^='#g']")?.getAttribute("href");
  if (!hash || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(frameAt(hash));
  byId("seat-top").scrollIntoView({ block: "nearest" });
});
document.addEventListener("keydown", (event) => {
  const typing = /** @type {Element} */ (event.target).matches("input, select, textarea");
  if (typing || event.altKey || event.ctrlKey || event.metaKey || !(event.key in KEYS)) return;
  event.preventDefault();
  moves[KEYS[event.key]]();
});
addEventListener("hashchange", () => go(frameAt(location.hash)));

/** @type {PointerEvent | null} */
let swipe = null;
byId("board").addEventListener("pointerdown", (event) => (swipe = table.board.turn ? null : event), true);
addEventListener("pointerup", ({ clientX, clientY }) => {
  const [across, down] = swipe ? [clientX - swipe.clientX, clientY - swipe.clientY] : [0, 0];
  swipe = null;
  if (Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(down))) go(at - Math.sign(across));
}, true);

// The report has come in: load the page again, which keeps its place.
document.addEventListener("live:updated", () => {
  if (analysed || !("done" in byId("report").dataset)) return;
  history.replaceState(null, "", `#g${frames[at].key}`);
  location.reload();
});

go(Math.max(frameAt(location.hash), 0));
