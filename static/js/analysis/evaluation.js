/** A deep search or a rollout as a table, beside the standard figures. */
/** @import { Evaluation, EvaluatedCube, Worth } from "./types.js" */
import { gettext } from "../board/text.js";
import { make } from "../site/dom.js";
import { fixed, percent, signed } from "./numbers.js";
import { chancesLine } from "./verdicts.js";

/** @param {Evaluation} evaluation */
export const isOpen = ({ status }) => status === "queued" || status === "running";

/**
 * @param {Evaluation} evaluation
 * @param {string} name  Of the player on roll.
 * @param {() => void} cancel
 */
export function evaluationBlock(evaluation, name, cancel) {
  const { level, status, plays, cube, worth } = evaluation;
  const first = plays[0] ?? worth;
  if (!first) return make("p.study-note", gettext("There is no legal play to look at."));
  const title = level === "deep" ? gettext("3-ply") : first.exact ? gettext("Exact") : gettext("Rollout");
  const head = make("tr", make("th", make("strong", cube && !cube.pending ? cube.verdict : "")), make("th.number", gettext("2-ply")), make("th.number", title));
  const rows = cube ? cubeRows(cube) : playRows(plays.length ? plays : [{ ...first, play: gettext("Equity") }]);
  const notes = [
    { cancelled: gettext("Cancelled."), failed: gettext("The engine failed.") }[status],
    first.trials && gettext("%(count)s games each; ± is one standard error.", { count: first.trials }),
    status === "done" && outcome(evaluation),
    chancesLine(first.chances, plays[0]?.play ?? name),
    first.match_chance !== null && gettext("Match-winning chances: %(chance)s.", { chance: `${percent(first.match_chance)}%` }),
  ];
  const block = make("div.study-evaluation", make("table.table.compact", make("thead", head), make("tbody", ...rows)), make("p.study-note", notes.filter(Boolean).join(" ")));
  block.dataset.status = status;
  if (isOpen(evaluation)) block.append(progressLine(evaluation, cancel));
  return block;
}

/** @param {Evaluation} evaluation @param {() => void} cancel */
function progressLine({ status, percent: value }, cancel) {
  const bar = Object.assign(make("progress"), { max: 100, value, ariaLabel: gettext("Progress") });
  const button = Object.assign(make("button.button.small", gettext("Cancel")), { onclick: cancel });
  return make("div.study-progress", bar, make("span.small.number", status === "queued" ? gettext("Waiting") : `${value}%`), button);
}

/** What a reader should conclude. @param {Evaluation} evaluation */
function outcome({ plays: [best, second, ...others], cube }) {
  if (cube) return cube.verdict !== cube.standard.verdict && gettext("At 2-ply the verdict is “%(verdict)s”.", { verdict: cube.standard.verdict });
  if (!second) return "";
  if (best.equity - second.equity < 2 * Math.hypot(best.error ?? 0, second.error ?? 0)) return gettext("These games do not separate the first two plays.");
  return [second, ...others].some(({ standard }) => standard > best.standard) && gettext("Another play is best at 2-ply.");
}

/** @param {(Worth & {play: string})[]} plays */
function playRows(plays) {
  const bestBefore = Math.max(...plays.map(({ standard }) => standard));
  const figure = (/** @type {number} */ equity, /** @type {number} */ best) => (equity === best ? signed(equity) : `(−${fixed(best - equity, 3)})`);
  return plays.map(({ play, standard, equity, error, pending }) => row(play, figure(standard, bestBefore), pending ? "…" : figure(equity, plays[0].equity), error));
}

/** @param {EvaluatedCube} cube */
function cubeRows({ standard, ...cube }) {
  const now = cube.pending ? () => "…" : signed;
  return [
    row(gettext("No double"), signed(standard.no_double), now(cube.no_double), cube.no_double_error),
    row(gettext("Double, take"), signed(standard.take), now(cube.take), cube.take_error),
    row(gettext("Double, pass"), signed(standard.pass), now(cube.pass), null),
  ];
}

/** @param {string} label @param {string} before @param {string} now @param {number | null} error */
function row(label, before, now, error) {
  return make("tr", make("td", label), make("td.number.muted", before), make("td.number", now, Boolean(error) && make("small.muted", ` ±${fixed(error ?? 0, 3)}`)));
}
