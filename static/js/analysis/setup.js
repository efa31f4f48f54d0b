/** The analysis board: set a position up, and ask the engine. */
/** @import { Look } from "../board/types.js" */
/** @import { Candidate, CubeReview, Diagram } from "./types.js" */
import { BAR, CHECKERS, across, startingPosition } from "../board/position.js";
import { gettext } from "../board/text.js";
import { byId, make, pageData } from "../site/dom.js";
import { signed } from "./numbers.js";
import { Table, showIds } from "./table.js";
import { chancesLine, cubeTable, playsTable } from "./verdicts.js";

/** @type {{position: Diagram, look: Look, ask: boolean}} */
const data = pageData();
const table = new Table(data.look, null);
const [near, far] = [data.look.bottom, 1 - data.look.bottom];
const form = /** @type {HTMLFormElement} */ (byId("terms"));
const verdict = byId("verdict");
/** Counts changes, so that the answer to an earlier position is dropped. */
let version = 0;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {Diagram} diagram */
function buildForm({ on_roll, dice, cube, length, score, ...rules }) {
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-shade]"))) {
    const seat = element.dataset.shade === "near" ? near : far;
    element.textContent = (element.dataset.words ?? "%s").replace("%s", table.names[seat]);
    if (element instanceof HTMLOptionElement) element.value = String(seat);
  }
  for (let high = 1; high <= 6; high++) {
    for (let low = 1; low <= high; low++) field("dice").append(new Option(`${high}-${low}`, `${high}${low}`));
  }
  for (let points = 1; points <= Math.max(25, length); points++) field("length").append(new Option(String(points)));
  field("cube").append(new Option(gettext("Centred"), "1:"));
  for (let value = 2; value <= Math.max(64, cube.value); value *= 2) {
    for (const seat of [near, far]) field("cube").append(new Option(`${value}, ${table.names[seat]}`, `${value}:${seat}`));
  }
  const held = cube.owner === null || cube.value === 1 ? "1:" : `${cube.value}:${cube.owner}`;
  const values = { on_roll, dice: dice?.join("") ?? "00", length, cube: held, near_score: score[near], far_score: score[far] };
  for (const [name, value] of Object.entries(values)) field(name).value = String(value);
  for (const rule of /** @type {const} */ (["crawford", "jacoby", "beavers"])) field(rule).checked = rules[rule];
  document.dispatchEvent(new Event("change"));
}

/** @param {number[][]} board @returns {Diagram} */
function diagramOf(board) {
  const [value, owner] = field("cube").value.split(":");
  const [length, dice] = [Number(field("length").value), field("dice").value];
  const scoreOf = (/** @type {number} */ seat) => (length ? Number(field(seat === near ? "near_score" : "far_score").value) : 0);
  return {
    board,
    on_roll: Number(field("on_roll").value),
    dice: dice === "00" ? null : [...dice].map(Number),
    doubled: false,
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
function xgidOf({ board: [upper, lower], on_roll, dice, cube, length, score, crawford, jacoby, beavers }) {
  const counts = lower.map((count, point) => (point ? count : 0) - (point < BAR ? upper[across(point)] : 0));
  const letters = counts.map((count) => (count ? String.fromCharCode(count > 0 ? 64 + count : 96 - count) : "-"));
  const side = (/** @type {number | null} */ seat) => (seat === null ? 0 : 2 * seat - 1);
  const flags = Number(crawford || jacoby) + 2 * Number(beavers);
  return [`XGID=${letters.join("")}`, Math.log2(cube.value), side(cube.owner), side(on_roll), dice?.join("") ?? "00", score[1], score[0], flags, length, 10].join(":");
}

/** @param {number[][]} board */
function setUp(board) {
  table.show(diagramOf(board));
  takeCheckers();
  changed();
}

function takeCheckers() {
  table.board.startSetup(byId("placing").querySelector("[value=near]:checked") ? near : far);
}

function changed() {
  version += 1;
  table.label(diagramOf(table.board.position));
  verdict.hidden = byId("ids").hidden = true;
}

async function ask() {
  const asked = ++version;
  const query = new URLSearchParams({ id: xgidOf(diagramOf(table.board.position)), seat: String(near) });
  history.replaceState(null, "", `?${query}`);
  verdict.hidden = false;
  verdict.replaceChildren(make("p.muted", gettext("Thinking…")), make("progress"));
  const answer = await fetch(`${form.dataset.answerUrl}?${query}`)
    .then((response) => response.json())
    .catch(() => ({ detail: gettext("The site did not answer. Try again.") }));
  if (asked !== version) return;
  if (answer.detail) verdict.replaceChildren(make("p.notice.error", answer.detail));
  else showAnswer(answer);
}

/** @param {{position: Diagram, plays: Candidate[], cube: CubeReview | null, chances: number[], equity: number, engine: string}} answer */
function showAnswer({ position, plays, cube, chances, equity, engine }) {
  const seat = position.on_roll;
  const name = table.names[seat];
  if (plays.length) {
    verdict.replaceChildren(playsTable(plays, table.board, seat));
    table.board.annotate({ arrows: [{ seat, moves: plays[0].moves, kind: "best" }] });
  } else if (cube) {
    verdict.replaceChildren(cubeTable(cube, name));
  } else {
    const why = position.dice ? gettext("%(name)s has no legal play.", { name }) : gettext("%(name)s cannot double.", { name });
    verdict.replaceChildren(make("h3", why), make("p", `${chancesLine(chances, name)} ${gettext("Equity")} ${signed(equity)}.`));
  }
  verdict.append(make("p.study-note", engine));
  showIds(position);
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
