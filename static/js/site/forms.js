/**
 * Behaviour that markup asks for:
 * `data-when="name=a,b"` or `"name!=a"` shows an element only for those values of a form's field,
 * and several such rules, with spaces between them, must all hold;
 * `data-confirm="Sure?"` on a form or button asks first; `data-copy` copies the input beside it;
 * `data-enter-sends` has Enter in a text area send its form, where there is a keyboard for Shift+Enter.
 * No field that is out of sight holds a form up, and a form on its way is not sent again.
 */

import { fieldsIn } from "./fields.js";

/** Milliseconds after which a form that has had no answer may be sent again. */
const PATIENCE = 5000;

/** Parts that have been shown because they applied. */
const applied = new WeakSet();
/** Hidden fields that are disabled for now, as the browser would refuse the form over them in silence. */
const setAside = new WeakSet();
/** @type {{by: Element, at: number} | null} */
let sent = null;

export const isSending = () => sent !== null;

export function watchForms() {
  showWhatApplies();
  document.querySelectorAll(".errorlist").forEach(unfold);
  document.addEventListener("invalid", (event) => unfold(/** @type {Element} */ (event.target)), true);
  document.addEventListener("change", showWhatApplies);
  document.addEventListener("live:updated", showWhatApplies);
  document.addEventListener("submit", sendOnce);
  for (const change of ["input", "pageshow"]) addEventListener(change, () => (sent = null));
  document.addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    closeMenus(event.target);
    const button = event.target.closest("[data-copy]");
    if (button instanceof HTMLElement) void copy(button);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeMenus(null);
    if (event.key === "Enter") sendOnEnter(event);
  });
}

/** @param {KeyboardEvent} event */
function sendOnEnter(event) {
  const field = event.target;
  if (!(field instanceof HTMLTextAreaElement) || !field.matches("[data-enter-sends]")) return;
  if (event.shiftKey || event.isComposing || matchMedia("(pointer: coarse)").matches) return;
  event.preventDefault();
  field.form?.requestSubmit();
}

function showWhatApplies() {
  for (const element of document.querySelectorAll("[data-when]")) {
    const form = element.closest("form");
    if (!form || !(element instanceof HTMLElement)) continue;
    const data = new FormData(form);
    const applies = [...(element.dataset.when ?? "").matchAll(/([\w-]+)(!?)=(\S*)/g)].every(
      ([, name, negated, values]) =>
        values.split(",").includes(String(data.get(name) ?? "")) !== Boolean(negated),
    );
    if (applies) applied.add(element);
    // What the server objects to must be seen, even where it seems not to apply.
    element.hidden = !applies && (applied.has(element) || !element.querySelector(".errorlist"));
  }
  for (const field of fieldsIn(document, "[data-when] *")) {
    if (setAside.delete(field)) field.disabled = false;
    if (!field.closest("[data-when][hidden]") || !field.matches(":invalid")) continue;
    field.disabled = true;
    setAside.add(field);
  }
}

/** Opens the folds around something that the reader has to put right. @param {Element} element */
function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
}

/** @param {SubmitEvent} event */
function sendOnce(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const by = event.submitter ?? form;
  if (sent?.by === by && event.timeStamp < sent.at + PATIENCE) return event.preventDefault();
  confirmFirst(event);
  if (!event.defaultPrevented && form.matches("[method=post]")) sent = { by, at: performance.now() };
}

/** @param {SubmitEvent} event */
function confirmFirst(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
}

/** @param {Element | null} clicked */
function closeMenus(clicked) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(clicked)) menu.removeAttribute("open");
  }
}

/** @param {HTMLElement} button */
async function copy(button) {
  const input = button.parentElement?.querySelector("input");
  if (!input) return;
  input.select();
  // Browsers withhold the clipboard over plain HTTP, as on a club's wifi.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.copy ?? "";
}
