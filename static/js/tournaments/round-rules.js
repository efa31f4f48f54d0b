/** Shows one spare line of the round rules at a time, and one spare box for a round's date. */

const KINDS = [".round-rule", ".round-date"];

function showOneSpare() {
  for (const kind of KINDS)
    document.querySelectorAll(`${kind}.spare`).forEach((line, position) => {
      line.toggleAttribute("hidden", position > 0);
    });
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element) target.closest(KINDS.join())?.classList.remove("spare");
  showOneSpare();
});
showOneSpare();
