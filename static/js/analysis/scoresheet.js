/** The list of a game's turns, a column for each player. */
/** @import { Frame, Grade, Step } from "./types.js" */
import { gettext } from "../board/text.js";
import { make } from "../site/dom.js";

/** The worse of a step's two decisions. @param {Step | undefined} step @returns {Grade} */
export function gradeOf(step) {
  const grades = [step?.play?.grade, step?.cube?.grade];
  return grades.includes("blunder") ? "blunder" : grades.includes("error") ? "error" : "";
}

/** @param {Step} step */
export const describe = ({ position, text, act }) => (["play", "roll"].includes(act) ? `${position.dice?.join("-")}: ${text}` : text);

/** @param {Frame[]} frames  One game's. @param {string} result */
export function scoresheet(frames, result) {
  const sheet = make("div.study-sheet");
  for (const { step, key } of frames) {
    const grade = gradeOf(step);
    const mark = grade && make(`strong.study-mark.${grade}`, grade === "blunder" ? "??" : "?");
    const link = step ? make(`a.seat-${step.seat}`, describe(step), mark) : make("a.study-result", result);
    if (step && !step.legal) link.append(make("span.badge.warn", gettext("illegal")));
    link.setAttribute("href", `#g${key}`);
    sheet.append(link);
  }
  return sheet;
}

/** Marks a frame's line, and scrolls the list, never the page, to it. @param {HTMLElement} host @param {string} key */
export function markLine(host, key) {
  host.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = host.querySelector(`[href="#g${key}"]`);
  if (!(line instanceof HTMLElement)) return;
  line.setAttribute("aria-current", "step");
  host.scrollTop = line.offsetTop - host.clientHeight / 2;
}
