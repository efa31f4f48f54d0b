/** Shows one spare line of the round rules at a time. */

function showOneSpare() {
  document.querySelectorAll(".round-rule.spare").forEach((line, position) => {
    line.toggleAttribute("hidden", position > 0);
  });
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element) target.closest(".round-rule")?.classList.remove("spare");
  showOneSpare();
});
showOneSpare();
