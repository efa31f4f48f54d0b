/**
 * What the server says of a lesson: see `learn/steps.py`.
 *
 * @import { Move, Plays, Scene } from "../board/types.js"
 * @import { Notes } from "../board/view.js"
 *
 * @typedef {Scene & {score: number[], length: number, crawford: boolean}} Situation
 *
 * @typedef {object} Step  It has `points`, `options` or `plays`.
 * @property {string} ask  HTML.
 * @property {Situation} scene
 * @property {Notes} notes
 * @property {number[]} [points]  The right ones, when a point is to be tapped.
 * @property {[answer: string, label: string][]} [options]
 * @property {Plays} [plays]
 * @property {string} [solution]  With `plays`: a play that does the task.
 * @property {Move[]} [moves]  That play's steps.
 *
 * @typedef {object} Verdict
 * @property {"solved" | "illegal" | "missed" | "wrong" | "unreadable"} outcome
 * @property {string} text  HTML.
 * @property {{title: string, url: string} | null} rule
 * @property {Situation[]} scenes  What happens next.
 *
 * @typedef {{label: string, run: () => void, tone?: string, disabled?: boolean}} Choice
 */
export {};
