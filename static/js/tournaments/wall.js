/** Nobody scrolls a wall display, so each pane that overflows turns its own pages. */

const SECONDS_A_PAGE = 12;

setInterval(() => {
  for (const pane of document.querySelectorAll("[data-pages]")) {
    const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
    pane.scrollTo({ top: atEnd ? 0 : pane.scrollTop + pane.clientHeight * 0.85, behavior: "smooth" });
  }
}, SECONDS_A_PAGE * 1000);
