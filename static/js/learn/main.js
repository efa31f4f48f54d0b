/** A lesson's page. As in a match, whatever is typed anywhere goes to one field. */
import { byId, inputById, pageData } from "../site/dom.js";
import { Board } from "../board/board.js";
import { Lesson } from "./lesson.js";

const { look, steps, done } = pageData();
const board = new Board(byId("board"), look);
const lesson = new Lesson(board, steps, done);
const field = inputById("typed");

lesson.open();
addEventListener("hashchange", () => lesson.open());

byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  lesson.type(field.value.trim());
  field.value = "";
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || field.value) return;
  const onControl = event.target instanceof Element && event.target.closest("a, button, input, summary");
  if (event.key === "Backspace") board.undo();
  else if (event.key === "Enter" && !onControl) lesson.type("");
  else if (/^\w$/.test(event.key)) field.focus({ preventScroll: true });
});
