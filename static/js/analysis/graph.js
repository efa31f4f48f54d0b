/** The course of the match as a graph, which leads to its moves. */
/** @import { Frame } from "./types.js" */
import { svg } from "../board/svg.js";
import { gettext } from "../board/text.js";
import { fixed } from "./numbers.js";
import { make } from "../site/dom.js";
import { gradeOf } from "./scoresheet.js";

/**
 * @param {HTMLElement} host
 * @param {Frame[]} frames
 * @param {{seat: number, name: string, length: number}} view  Whose chances rise.
 * @param {(index: number) => void} go
 * @returns {(index: number) => void}  Moves the cursor.
 */
export function drawGraph(host, frames, { seat, name, length }, go) {
  let last = length ? 0.5 : 0;
  const standings = frames.map(({ standing }) => (last = standing ?? last));
  const reach = standings.reduce((most, points) => Math.max(most, Math.abs(points)), 1);
  const shares = standings.map((standing) => (length ? standing : 0.5 + standing / reach / 2));
  const x = (/** @type {number} */ index) => (100 * index) / Math.max(frames.length - 1, 1);
  const y = (/** @type {number} */ index) => 100 * (seat ? shares[index] : 1 - shares[index]);
  const line = frames.map((_, index) => `${x(index).toFixed(2)},${y(index).toFixed(2)}`).join(" ");

  const cursor = svg("line", { class: "study-cursor", y2: 100 });
  const graph = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
  graph.append(
    svg("line", { class: "chart-rule", x2: 100, y1: 50, y2: 50 }),
    ...frames.flatMap(({ step }, index) => (step ? [] : [svg("line", { class: "chart-rule", x1: x(index), x2: x(index), y2: 100 })])),
    svg("polygon", { class: "chart-area", points: `0,50 ${line} 100,50` }),
    svg("polyline", { class: "chart-line", points: line }),
    cursor,
  );
  const plot = make("div.study-plot", graph);
  const blunders = frames.flatMap(({ step }, index) => (gradeOf(step) === "blunder" ? [index] : []));
  for (const index of blunders) {
    const dot = make("span.study-dot");
    Object.assign(dot.style, { left: `${x(index)}%`, top: `${y(index)}%` });
    plot.append(dot);
  }
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const away = (/** @type {number} */ index) => Math.abs(left + (x(index) * width) / 100 - clientX);
    const [blunder] = blunders.filter((index) => away(index) < 8).sort((a, b) => away(a) - away(b));
    go(blunder ?? Math.round(((clientX - left) / width) * (frames.length - 1)));
  });
  const caption = make("span");
  host.replaceChildren(plot, make("figcaption.study-note", caption, make("span", make("span.study-dot"), gettext("blunder"))));

  return (index) => {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(index)));
    const standing = standings[index];
    caption.textContent = length
      ? gettext("%(name)s’s chance of winning the match: %(chance)s", { name, chance: `${Math.round(100 - y(index))}%` })
      : gettext("%(name)s’s expected lead in points: %(points)s", { name, points: fixed(seat ? -standing : standing, 2) });
  };
}
