/**
 * Nobody scrolls a wall display, so each pane that overflows turns its own pages. Where there are
 * slides, the next comes once the pane of the one in view has shown its last page.
 */

const SECONDS_A_PAGE = 12;

/**
 * @param {Element} pane
 * @returns {boolean} Whether it was at its end, and so has gone back to the top.
 */
function turnPage(pane) {
  const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
  pane.scrollTo({ top: atEnd ? 0 : pane.scrollTop + pane.clientHeight * 0.85, behavior: "smooth" });
  return atEnd;
}

/** @param {Element} slides */
function rotate(slides) {
  const panes = slides.querySelectorAll(".wall-pane");
  const shown = Math.round(slides.scrollLeft / slides.clientWidth);
  if (panes[shown] && turnPage(panes[shown]))
    slides.scrollTo({ left: ((shown + 1) % panes.length) * slides.clientWidth });
}

setInterval(() => {
  document.querySelectorAll("[data-pages]").forEach(turnPage);
  document.querySelectorAll("[data-slides]").forEach(rotate);
}, SECONDS_A_PAGE * 1000);
