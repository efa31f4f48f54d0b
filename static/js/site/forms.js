/**
 * Behaviour that markup asks for:
 * `data-when="name=a,b"` or `"name!=a"` shows an element only for those values of a form's field,
 * and several such rules, with spaces between them, must all hold;
 * `data-confirm="Sure?"` on a form or button asks first; `data-copy` copies the input beside it.
 */

export function watchForms() {
  showWhatApplies();
  document.addEventListener("change", showWhatApplies);
  document.addEventListener("live:updated", showWhatApplies);
  document.addEventListener("submit", confirmFirst);
  document.addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    closeMenus(event.target);
    const button = event.target.closest("[data-copy]");
    if (button instanceof HTMLElement) void copy(button);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeMenus(null);
  });
}

function showWhatApplies() {
  for (const element of document.querySelectorAll("[data-when]")) {
    const form = element.closest("form");
    if (!form || !(element instanceof HTMLElement)) continue;
    const data = new FormData(form);
    element.hidden = [...(element.dataset.when ?? "").matchAll(/([\w-]+)(!?)=(\S*)/g)].some(
      ([, name, negated, values]) =>
        values.split(",").includes(String(data.get(name) ?? "")) === Boolean(negated),
    );
  }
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
