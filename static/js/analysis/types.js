/**
 * What analysis/presenting.py sends.
 *
 * @typedef {import("../board/types.js").Move} Move
 *
 * @typedef {object} Diagram
 * @property {number[][]} board
 * @property {number} on_roll
 * @property {number[] | null} dice
 * @property {boolean} doubled
 * @property {{value: number, owner: number | null}} cube
 * @property {number} length
 * @property {number[]} score
 * @property {boolean} crawford
 * @property {boolean} jacoby
 * @property {boolean} beavers
 * @property {number} cube_limit  1 in a game without the cube.
 * @property {string} xgid
 * @property {string} gnu_id
 *
 * @typedef {"" | "error" | "blunder"} Grade
 * @typedef {{text: string, moves: Move[], equity: number, loss: number, chances: number[], depth: number, played: boolean}} Candidate
 * @typedef {{loss: number, grade: Grade, candidates: Candidate[]}} PlayReview
 * @typedef {{text: string, equity: number, best: boolean, played: boolean}} CubeOption
 * @typedef {{verdict: string, loss: number, grade: Grade, chances: number[], depth: number, options: CubeOption[]}} CubeReview
 *
 * @typedef {object} Step
 * @property {number} seat
 * @property {string} act
 * @property {string} text
 * @property {Move[]} moves
 * @property {boolean} legal
 * @property {Diagram} position
 * @property {string} board_query  Opens it on the analysis board.
 * @property {string} [missed_double_query]  Opens the position before the roll.
 * @property {number} [standing]  Seat 0's chance of winning the match, or lead in points.
 * @property {number | null} [luck]
 * @property {PlayReview | null} [play]
 * @property {CubeReview | null} [cube]
 *
 * @typedef {{score: number[], crawford: boolean, result: string, standing: number | null, end: Pick<Diagram, "board" | "cube">, steps: Step[]}} Game
 *
 * @typedef {object} Frame  One stop in a replay: a step, or with none the end of a game.
 * @property {number} game  From 0.
 * @property {Step | undefined} step
 * @property {number | null | undefined} standing
 * @property {string} key  As in the page's address, such as "2-14".
 */
export {};
