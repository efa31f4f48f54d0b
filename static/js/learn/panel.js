/** What stands beside a lesson's board: the steps, the words, the score and the buttons. */
/** @import { Choice, Situation, Step, Verdict } from "./types.js" */
import { byId, inputById, make } from "../site/dom.js";
import { gettext } from "../board/text.js";

/** @param {number} current  From 0. @param {number} done */
export function showSteps(current, done) {
  document.querySelectorAll(".lesson-steps a").forEach((link, index) => {
    link.classList.toggle("done", index < done);
    link.toggleAttribute("inert", index > done);
    link.ariaCurrent = index === current ? "step" : null;
  });
}

/** @param {Step} step */
export function showTask({ ask, scene, plays, options }) {
  byId("ask").innerHTML = ask;
  const [first, second] = scene.dice?.values ?? [];
  const dice = scene.dice?.opening
    ? gettext("Your die shows %(first)s, and your opponent's %(second)s.", { first, second })
    : gettext("You have %(first)s-%(second)s to play.", { first, second });
  announce(scene.dice ? dice : "");
  byId("typing").hidden = Boolean(options);
  inputById("typed").placeholder = plays ? gettext("from/to, like 13/8") : gettext("a point's number");
  showVerdict(null);
  // Left on "Next", a second press of Enter would answer the new step.
  if (byId("buttons").contains(document.activeElement)) byId("ask").focus({ preventScroll: true });
}

/** Says something to a screen reader alone. @param {string} text */
export function announce(text) {
  byId("spoken").textContent = text;
}

/** The score is left out until the cube or the match makes it matter. @param {Situation} situation */
export function showScore({ score, length, crawford, cube }) {
  byId("score").hidden = !cube;
  const badges = [
    make("span.badge", gettext("You %(mine)s – %(theirs)s Opponent", { mine: score[0], theirs: score[1] })),
    length > 0 && make("span.badge", gettext("Match to %(length)s", { length })),
    crawford && make("span.badge.warn", gettext("Crawford")),
  ];
  byId("score").replaceChildren(...badges.filter((badge) => badge !== false));
}

/** @param {Verdict | null} verdict */
export function showVerdict(verdict) {
  const line = byId("verdict");
  byId("main").dataset.outcome = verdict?.outcome ?? "";
  line.hidden = !verdict;
  if (!verdict) return;
  const [tone, opening] = {
    solved: ["success", "✓"],
    illegal: ["error", gettext("Not allowed.")],
    missed: ["warning", gettext("Legal, but not the task.")],
    wrong: ["warning", gettext("Not quite.")],
    unreadable: ["warning", ""],
  }[verdict.outcome];
  line.className = `notice ${tone}`;
  line.innerHTML = verdict.text;
  line.prepend(make("strong", opening), " ");
  if (verdict.rule) {
    const link = make("a", gettext("Rule: %(title)s", { title: verdict.rule.title }));
    link.setAttribute("href", verdict.rule.url);
    line.append(" ", link);
  }
  line.scrollIntoView({ block: "nearest" });
}

/** A hint, or news that is no verdict. @param {string} text */
export function showNote(text) {
  showVerdict(null);
  Object.assign(byId("verdict"), { hidden: false, className: "notice plain", textContent: text });
}

/**
 * A button keeps its element from one call to the next, and so keeps the focus.
 * @param {Choice[]} choices
 */
export function showChoices(choices) {
  const row = byId("buttons");
  while (row.children.length > choices.length) row.lastElementChild?.remove();
  while (row.children.length < choices.length) row.append(make("button"));
  row.querySelectorAll("button").forEach((button, index) => {
    const { label, run, tone = "", disabled = false } = choices[index];
    Object.assign(button, { textContent: label, onclick: run, className: `button ${tone}`, disabled });
  });
  row.hidden = !choices.length;
  byId("onward").hidden = true;
}

/**
 * Offers the way on, and gives it the focus.
 * @param {(() => void) | null} next  Null after the last step, which leads out of the lesson.
 */
export function showOnward(next) {
  showChoices(next ? [{ label: gettext("Next"), run: next, tone: "primary" }] : []);
  byId("typing").hidden = true;
  byId("onward").hidden = Boolean(next);
  const button = byId(next ? "buttons" : "onward").querySelector(".button");
  if (button instanceof HTMLElement) button.focus();
}
