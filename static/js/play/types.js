/**
 * What the server says about a match; docs/api.md describes each field.
 *
 * @import { Move, Plays, Position } from "../board/types.js"
 *
 * @typedef {"single" | "gammon" | "backgammon"} Level
 *
 * @typedef {object} GameResult
 * @property {number} number
 * @property {number} winner
 * @property {"played" | "pass" | "resigned" | "conceded"} how
 * @property {Level} level
 * @property {number} cube
 * @property {number} value
 * @property {number} points
 * @property {number[]} score
 * @property {boolean} crawford
 *
 * @typedef {{seat: number, dice: number[], moves: Move[], text: string}} Played
 *
 * @typedef {{kind: "game_started", number: number, crawford: boolean}
 *   | {kind: "opening_tie", dice: number[]}
 *   | {kind: "rolled", seat: number, dice: number[], opening: boolean}
 *   | {kind: "played"} & Played
 *   | {kind: "doubled" | "took" | "beavered", seat: number, value: number}
 *   | {kind: "passed" | "resignation_declined", seat: number}
 *   | {kind: "resignation_offered", seat: number, level: Level}
 *   | {kind: "game_ended", result: GameResult}
 *   | {kind: "match_ended", seat: number | null}} MatchEvent
 *
 * @typedef {object} State
 * @property {string} id
 * @property {"waiting" | "playing" | "finished" | "cancelled"} status
 * @property {string[]} players
 * @property {boolean[]} bots
 * @property {number} length
 * @property {number[]} score
 * @property {string | null} winner
 * @property {string | null} ending
 * @property {number} decision
 * @property {number} sequence
 * @property {number | null} seat
 * @property {string | null} on_roll
 * @property {string | null} to_act
 * @property {string[]} actions
 * @property {boolean[]} ready
 * @property {boolean[]} left  Who was ready at some time, and left before the start.
 * @property {number | null} ready_by
 * @property {number[]} opening  Where each player's checkers stand when a game starts.
 * @property {{cube: boolean, jacoby: boolean, beavers: boolean}} rules
 * @property {number} game
 * @property {boolean} crawford
 * @property {string} commitment
 * @property {Position} board
 * @property {number[] | null} dice
 * @property {{value: number, owner: string | null}} cube
 * @property {{kind: "double" | "resignation", seat: number, level: Level | null, points: number} | null} offer
 * @property {Level | null} declined  The resignation that was turned down in this turn.
 * @property {{delay: number, reserve: number[], running: number | null, delay_left: number} | null} clock
 * @property {{paused: boolean, asking: number | null, until: number | null, held: boolean} | null} pause
 * @property {Played | null} last_play
 * @property {GameResult | null} last_game
 * @property {MatchEvent[]} events
 * @property {Plays | null} plays
 * @property {number} server_time
 *
 * @typedef {{action: string, decision?: number, play?: string, level?: Level, seed?: string}} Action
 *
 * @typedef {Omit<import("../board/types.js").Look, "bottom">
 *   & Record<"pip_counts" | "auto_roll" | "auto_forced" | "greedy_bearoff", boolean>} Preferences
 */
export {};
