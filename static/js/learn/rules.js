/** Draws the rule book's diagrams. */
import { byId, pageData } from "../site/dom.js";
import { Board } from "../board/board.js";

const diagrams = pageData();
for (const host of document.querySelectorAll("[data-diagram]")) {
  if (!(host instanceof HTMLElement)) continue;
  const { scene, notes } = diagrams[host.dataset.diagram ?? ""];
  const board = new Board(host);
  board.show(scene);
  board.annotate(notes);
}
byId("print").addEventListener("click", () => print());
