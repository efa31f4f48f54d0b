/**
 * The values that the board and its callers exchange. Seats are 0 and 1. A point is always
 * numbered from its owner's side: 1 to 24, with 25 for the bar and 0 for borne off.
 *
 * @typedef {number[][]} Position  For each seat, 26 counts of checkers, by point.
 * @typedef {[start: number, end: number, hit?: boolean | number]} Move  One checker, one die.
 * @typedef {[start: number, end: number, die: number, hit: boolean | number, next: number]} Edge
 *
 * @typedef {object} Plays  The legal partial plays. Node 0 is the start; one without edges is a whole play.
 * @property {Edge[][]} nodes
 * @property {boolean} [race]  Contact is over.
 *
 * @typedef {object} Cube
 * @property {number} value
 * @property {number | null} owner  A seat, or null while centred.
 * @property {number | null} [offeredTo]  The seat that must answer a double to `value`.
 *
 * @typedef {object} Dice
 * @property {number} seat  Who rolled them.
 * @property {number[]} values
 * @property {boolean} [opening]  One die each: `values[0]` is seat 0's.
 * @property {boolean} [spent]  Already played, or unplayable.
 *
 * @typedef {object} Scene  Everything that lies on the board.
 * @property {Position} position
 * @property {Cube | null} [cube]
 * @property {Dice | null} [dice]
 * @property {{seat: number, moves: Move[]} | null} [lastPlay]  Stays marked.
 *
 * @typedef {object} Look  Named as the saved preferences are, so that those can be passed as they come.
 * @property {number} bottom  The seat whose home board is at the bottom.
 * @property {"anticlockwise" | "clockwise"} direction  The way that seat moves.
 * @property {"light" | "dark"} colour  That seat's checkers.
 * @property {"walnut" | "leather" | "slate"} theme
 * @property {boolean} point_numbers
 * @property {boolean} sound
 *
 * @typedef {{x: number, y: number}} Spot
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */
export {};
