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
 * @typedef {object} Score  In each pair, the player on roll comes first.
 * @property {number[] | null} match_chances  After losing and after winning a single game.
 * @property {(number[] | null)[]} take_points  With a dead cube, and with a live one.
 * @property {number[]} gammon_values
 * @property {number[]} doubled_gammon_values
 *
 * @typedef {{position: Diagram, plays: Candidate[], tried: number[], graph?: import("../board/types.js").Plays, cube: CubeReview | null, chances: number[], equity: number, score: Score, engine: string}} Answer
 *
 * @typedef {{error: number | null, trials: number, exact: boolean, pending: boolean, chances: number[]}} Figures
 * @typedef {Figures & {equity: number, match_chance: number | null, standard: number}} Worth
 * @typedef {{no_double: number, take: number, pass: number, verdict: string}} CubeEquities
 * @typedef {Figures & CubeEquities & {no_double_error: number | null, take_error: number | null, standard: CubeEquities}} EvaluatedCube
 * @typedef {{id: number, level: string, status: string, percent: number, plays: (Worth & {play: string})[], cube: EvaluatedCube | null, worth: Worth | null}} Evaluation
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
 * @property {Score} [score]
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
