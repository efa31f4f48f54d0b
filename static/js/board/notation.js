/** Plays as players write them. */
/** @import { Move } from "./types.js" */
import { BAR, OFF } from "./position.js";

/** @type {Record<string, number>} */
const NAMED = { bar: BAR, b: BAR, off: OFF, o: OFF };

/** @param {number} point */
const written = (point) => (point === BAR ? "bar" : point === OFF ? "off" : String(point));

/**
 * Each step in order, as in "bar/22 13/8*".
 * @param {Move[]} moves
 */
export function writePlay(moves) {
  return moves.map(([start, end, hit]) => `${written(start)}/${written(end)}${hit ? "*" : ""}`).join(" ");
}

/**
 * A point's number or name, or NaN.
 * @param {string} word
 */
export function readPoint(word) {
  const name = word.trim().toLowerCase();
  if (Object.hasOwn(NAMED, name)) return NAMED[name];
  return /^\d\d?$/.test(name) && Number(name) <= BAR ? Number(name) : NaN;
}

/**
 * Reads "24/18 13/11", "bar/20*", "24/18/13", "8/5(2)" or "6-off".
 * @param {string} text
 * @returns {number[][] | null}  For each checker, the points named for it; null if unreadable.
 */
export function readPlay(text) {
  const paths = [];
  const tidy = text.replaceAll("*", "").replace(/\s*([/(-])\s*/g, "$1");
  for (const word of tidy.split(/[\s,]+/).filter(Boolean)) {
    const [, path, times = "1"] = word.match(/^([^()]+)(?:\(([1-4])\))?$/) ?? [];
    const points = path?.split(/[/-]/).map(readPoint) ?? [];
    if (points.length < 2 || points.some(Number.isNaN)) return null;
    for (let copy = 0; copy < Number(times); copy++) paths.push(points);
  }
  return paths.length ? paths : null;
}
