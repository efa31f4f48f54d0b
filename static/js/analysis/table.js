/** The board with a line for each player: who they are, the score and the pips. */
/** @import { Look } from "../board/types.js" */
/** @import { Diagram } from "./types.js" */
import { Board } from "../board/board.js";
import { pipCount } from "../board/position.js";
import { gettext } from "../board/text.js";
import { byId, make } from "../site/dom.js";

export class Table {
  /**
   * @param {Look} look
   * @param {string[] | null} names  By seat; with none, the players are called by their colours.
   * @param {boolean} withCube
   */
  constructor(look, names, withCube = true) {
    this.look = { ...look };
    this.board = new Board(byId("board"), look);
    this.withCube = withCube;
    this.names = names ?? [0, 1].map((seat) => (this.board.shade(seat) === "light" ? gettext("Light") : gettext("Dark")));
  }

  /** @param {Diagram} diagram @param {boolean} animate */
  show(diagram, animate = false) {
    const { board, on_roll: seat, dice, doubled } = diagram;
    const cube = doubled ? { ...diagram.cube, value: diagram.cube.value * 2, offeredTo: 1 - seat } : diagram.cube;
    this.board.show({ position: board, cube: this.withCube ? cube : null, dice: dice && { seat, values: dice } }, { animate });
    this.label(diagram);
  }

  /** @param {Diagram} diagram */
  label({ board, score, length, crawford }) {
    const { bottom } = this.look;
    for (const seat of [0, 1]) {
      const points = length ? gettext("%(points)s of %(length)s", { points: score[seat], length }) : String(score[seat]);
      byId(seat === bottom ? "seat-bottom" : "seat-top").replaceChildren(
        this.checker(seat),
        make("strong.study-name", this.names[seat]),
        make("span.badge", points),
        crawford && score[seat] === length - 1 ? make("span.badge.warn", gettext("Crawford")) : "",
        make("span.study-pips", gettext("%(count)s pips", { count: pipCount(board[seat]) })),
      );
    }
  }

  /** A small checker in a seat's colour. @param {number} seat */
  checker(seat) {
    return make(`span.study-checker.${this.board.shade(seat)}`);
  }

  /** Looks from the other side. Each player keeps their colour. */
  flip() {
    this.look.bottom = 1 - this.look.bottom;
    this.look.colour = this.look.colour === "light" ? "dark" : "light";
    this.board.configure(this.look);
  }
}
