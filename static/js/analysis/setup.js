/** The analysis board: set a position up, and ask the engine. */
/** @import { Look } from "../board/types.js" */
/** @import { Answer, Diagram } from "./types.js" */
import { BAR, CHECKERS, across, startingPosition } from "../board/position.js";
import { gettext } from "../board/text.js";
import { byId, make, pageData } from "../site/dom.js";
import { signed } from "./numbers.js";
import { showPosition } from "./position-tools.js";
import { Table } from "./table.js";
import { chancesLine, cubeTable, matchLine, playsTable } from "./verdicts.js";
import { Workbench } from "./workbench.js";

/** @type {{position: Diagram, look: Look, ask: boolean}} */
const data = pageData();
const table = new Table(data.look, null);
const workbench = new Workbench(table, null);
const [near, far] = [data.look.bottom, 1 - data.look.bottom];
const form = /** @type {HTMLFormElement} */ (byId("terms"));
const verdict = byId("verdict");
/** Counts changes, so that the answer to an earlier position is dropped. */
let version = 0;
/** A play to show beside the best ones, for as long as the position is the one that the link named. */
let played = new URLSearchParams(location.search).get("play");
const NO_CUBE = "none";
const DOUBLED = "D";
const usualLimit = data.position.cube_limit > 1 ? data.position.cube_limit : 1024;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {Diagram} diagram */
function buildForm({ on_roll, dice, doubled, cube, cube_limit, length, score, ...rules }) {
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-shade]"))) {
    const seat = element.dataset.shade === "near" ? near : far;
    element.textContent = (element.dataset.words ?? "%s").replace("%s", table.names[seat]);
    if (element instanceof HTMLOptionElement) element.value = String(seat);
  }
  field("dice").append(new Option(gettext("Doubled"), DOUBLED));
  for (let high = 1; high <= 6; high++) {
    for (let low = 1; low <= high; low++) field("dice").append(new Option(`${high}-${low}`, `${high}${low}`));
  }
  for (let points = 1; points <= Math.max(25, length); points++) field("length").append(new Option(String(points)));
  const held = cube_limit === 1 && cube.value === 1 ? NO_CUBE : `${cube.value}:${cube.owner ?? ""}`;
  field("cube").append(new Option(gettext("Centred"), "1:"), new Option(gettext("No cube"), NO_CUBE));
  for (let value = 1; value <= Math.max(64, cube.value); value *= 2) {
    for (const seat of [near, far, null]) {
      const [key, usual] = [`${value}:${seat ?? ""}`, seat === null ? value <= 4 : value > 1];
      const text = seat === null ? gettext("%(value)s, centred", { value }) : `${value}, ${table.names[seat]}`;
      if (key !== "1:" && (usual || key === held)) field("cube").append(new Option(text, key));
    }
  }
  const values = { on_roll, dice: doubled ? DOUBLED : (dice?.join("") ?? "00"), length, cube: held, near_score: score[near], far_score: score[far] };
  for (const [name, value] of Object.entries(values)) field(name).value = String(value);
  for (const rule of /** @type {const} */ (["crawford", "jacoby", "beavers"])) field(rule).checked = rules[rule];
  document.dispatchEvent(new Event("change"));
}

/** @param {number[][]} board @returns {Diagram} */
function diagramOf(board) {
  const cubeless = field("cube").value === NO_CUBE;
  const [value, owner] = cubeless ? ["1", ""] : field("cube").value.split(":");
  const [length, dice] = [Number(field("length").value), field("dice").value];
  const scoreOf = (/** @type {number} */ seat) => Number(field(seat === near ? "near_score" : "far_score").value);
  return {
    board,
    on_roll: Number(field("on_roll").value),
    dice: Number(dice) ? [...dice].map(Number) : null,
    doubled: dice === DOUBLED,
    cube_limit: cubeless ? 1 : usualLimit,
    cube: { value: Number(value), owner: owner ? Number(owner) : null },
    length,
    score: [scoreOf(0), scoreOf(1)],
    crawford: length > 0 && field("crawford").checked,
    jacoby: !length && field("jacoby").checked,
    beavers: !length && field("beavers").checked,
    xgid: "",
    gnu_id: "",
  };
}

/** @param {Diagram} diagram */
function xgidOf({ board: [upper, lower], on_roll, dice, doubled, cube, cube_limit, length, score, crawford, jacoby, beavers }) {
  const counts = lower.map((count, point) => (point ? count : 0) - (point < BAR ? upper[across(point)] : 0));
  const letters = counts.map((count) => (count ? String.fromCharCode(count > 0 ? 64 + count : 96 - count) : "-"));
  const side = (/** @type {number | null} */ seat) => (seat === null ? 0 : 2 * seat - 1);
  const flags = Number(crawford || jacoby) + 2 * Number(beavers);
  const roll = doubled ? DOUBLED : (dice?.join("") ?? "00");
  return [`XGID=${letters.join("")}`, Math.log2(cube.value), side(cube.owner), side(on_roll), roll, score[1], score[0], flags, length, Math.log2(cube_limit)].join(":");
}

/** @param {number[][]} board */
function setUp(board) {
  const diagram = diagramOf(board);
  table.withCube = diagram.cube_limit > 1;
  table.show(diagram);
  takeCheckers();
  changed();
}

function takeCheckers() {
  table.board.startSetup(byId("placing").querySelector("[value=near]:checked") ? near : far);
}

function changed() {
  if (table.board.turn) return;
  workbench.show(null);
  version += 1;
  if (version > 1) [played, byId("id-note").hidden] = [null, true];
  table.label(diagramOf(table.board.position));
  verdict.hidden = byId("ids").hidden = true;
}

async function ask() {
  while (table.board.turn?.moves.length) table.board.undo();
  workbench.show(null);
  const asked = ++version;
  const query = new URLSearchParams({ id: xgidOf(diagramOf(table.board.position)), seat: String(near) });
  if (played) query.set("play", played);
  history.replaceState(null, "", `?${query}`);
  verdict.hidden = false;
  verdict.replaceChildren(make("p.muted", gettext("Thinking…")), make("progress"));
  const answer = await fetch(`${form.dataset.answerUrl}?${query}`)
    .then((response) => response.json())
    .catch(() => ({ detail: gettext("The site did not answer. Try again.") }));
  if (asked !== version) return;
  if (answer.detail) verdict.replaceChildren(make("p.notice.error", answer.detail));
  else {
    showAnswer(answer);
    workbench.show({ position: answer.position, score: answer.score, played: played ?? "", showPlays: showAnswer });
  }
  // On a phone it lies under the board, where it may be out of sight.
  verdict.scrollIntoView({ block: "nearest" });
}

/** @param {Answer} answer */
function showAnswer({ position, plays, tried, cube, chances, equity, score, engine }) {
  takeCheckers();
  const seat = position.on_roll;
  const name = table.names[seat];
  if (plays.length) {
    verdict.replaceChildren(playsTable(plays, table.board, seat, { own: tried, score }));
    table.board.annotate({ arrows: [{ seat, moves: plays[0].moves, kind: "best" }] });
  } else if (cube) {
    verdict.replaceChildren(cubeTable(cube, name, { score }));
  } else {
    const why = position.dice ? gettext("%(name)s has no legal play.", { name }) : position.cube_limit === 1 ? gettext("This game has no cube.") : gettext("%(name)s cannot double.", { name });
    verdict.replaceChildren(make("h3", why), make("p", `${chancesLine(chances, name)} ${gettext("Equity")} ${signed(equity)}. ${matchLine(equity, score)}`));
  }
  verdict.append(make("p.study-note", engine));
  showPosition(position);
  byId("ids").hidden = false;
}

buildForm(data.position);
setUp(data.position.board);
table.board.addEventListener("change", changed);
form.addEventListener("change", () => setUp(table.board.position));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("ask")) void ask();
});
byId("placing").addEventListener("change", takeCheckers);
byId("reset").addEventListener("click", () => setUp(startingPosition()));
byId("clear").addEventListener("click", () => setUp([0, 1].map(() => [CHECKERS, ...Array(BAR).fill(0)])));
if (data.ask && byId("ask")) void ask();
