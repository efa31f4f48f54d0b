/** A mistake to practise, or a position of a quiz: first the problem, and after an answer its solution. */
/** @import { Look, Move, Plays } from "../board/types.js" */
/** @import { CubeReview, Diagram, PlayReview, Score } from "./types.js" */
import { gettext } from "../board/text.js";
import { byId, inputById, pageData } from "../site/dom.js";
import { Table } from "./table.js";
import { cubeTable, playsTable } from "./verdicts.js";

/**
 * @type {{players: string[] | null, position: Diagram, cube: boolean, look: Look, plays?: Plays,
 *   solution?: {play?: PlayReview, place: number, moves: Move[], cube?: CubeReview, score: Score}}}
 */
const { players, position, cube, look, plays, solution } = pageData();
const table = new Table(look, players, cube);
const { board } = table;
const seat = position.on_roll;
const then = gettext("in the match");

table.show(position);
if (plays && position.dice) {
  board.startTurn(seat, position.dice, plays);
  board.addEventListener("change", () => (inputById("answer").value = board.turn?.text ?? ""));
  board.addEventListener("confirm", () => inputById("answer").form?.requestSubmit());
  byId("undo").addEventListener("click", () => board.undo());
} else if (solution?.play) {
  const { candidates } = solution.play;
  byId("verdict").append(playsTable(candidates, board, seat, { playedLabel: then, own: solution.place ? [solution.place] : [], score: solution.score }));
  board.annotate({ arrows: [{ seat, moves: solution.moves, kind: "played" }, { seat, moves: candidates[0].moves, kind: "best" }] });
} else if (solution?.cube) {
  byId("verdict").append(cubeTable(solution.cube, table.names[seat], { playedLabel: then, score: solution.score }));
}
// On a phone it lies under the board and the question.
byId("verdict")?.scrollIntoView({ block: "nearest" });
