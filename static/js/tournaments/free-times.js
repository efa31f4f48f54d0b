/** Marks many hours at once: by a row's or a day's heading, or by dragging the mouse over them. */

const table = /** @type {HTMLTableElement} */ (document.getElementById("free-hours"));

table.addEventListener("click", ({ target }) => {
  const heading = target instanceof Element && target.closest("th");
  if (!heading) return;
  const boxes =
    heading.scope === "row"
      ? [...(heading.parentElement?.querySelectorAll("input") ?? [])]
      : [...table.tBodies[0].rows].flatMap((row) => row.cells[heading.cellIndex].querySelector("input") ?? []);
  const checked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = checked;
});

/** The box on which the mouse went down, and what it and those dragged over become. */
let drag = /** @type {{from: HTMLInputElement, checked: boolean} | null} */ (null);

table.addEventListener("mousedown", ({ target }) => {
  drag = target instanceof HTMLInputElement ? { from: target, checked: !target.checked } : null;
});
table.addEventListener("mouseover", ({ target }) => {
  if (drag && target instanceof HTMLInputElement && target !== drag.from)
    target.checked = drag.from.checked = drag.checked;
});
addEventListener("mouseup", () => (drag = null));
