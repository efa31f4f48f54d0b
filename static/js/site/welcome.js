/** The board on the front page, set up for a game. */
import { Board } from "../board/board.js";
import { startingPosition } from "../board/position.js";

const host = document.getElementById("welcome-board");
if (host) {
  const board = new Board(host, { point_numbers: false });
  board.show({
    position: startingPosition(),
    cube: { value: 1, owner: null },
    dice: { seat: 0, values: [3, 1] },
  });
}
