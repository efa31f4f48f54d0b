/** Readings of a match's state. */
/** @import { Scene } from "../board/types.js" */
/** @import { MatchEvent, State } from "./types.js" */

/** @param {State} state @param {string | null} name */
export const seatOf = (state, name) => (name === null ? null : state.players.indexOf(name));

/** @param {State} state */
export const isOver = (state) => state.status === "finished" || state.status === "cancelled";

/**
 * Whether the match is waiting for the reader.
 * @param {State} state
 */
export function isMyTurn(state) {
  if (state.seat === null) return false;
  if (state.status === "waiting") return state.actions.includes("ready");
  return !state.pause?.paused && seatOf(state, state.to_act) === state.seat;
}

/** @param {State} state @returns {Scene["cube"]} */
export function cubeOf(state) {
  if (!state.rules.cube || state.crawford) return null;
  const owner = seatOf(state, state.cube.owner);
  if (state.offer?.kind !== "double") return { value: state.cube.value, owner };
  return { value: state.cube.value * 2, owner, offeredTo: 1 - state.offer.seat };
}

/** @param {State} state @returns {Scene} */
export function sceneOf(state) {
  const { last_play: lastPlay } = state;
  /** @type {Scene["dice"]} */
  let dice = null;
  if (state.dice) dice = { seat: seatOf(state, state.on_roll) ?? 0, values: highFirst(state.dice) };
  else if (lastPlay && lastPlay.seat !== state.seat && !state.offer) {
    dice = { seat: lastPlay.seat, values: highFirst(lastPlay.dice), spent: true };
  }
  return {
    position: state.board,
    cube: cubeOf(state),
    dice,
    lastPlay: lastPlay?.seat === state.seat ? null : lastPlay,
  };
}

/** @param {number[]} dice */
export const highFirst = (dice) => [...dice].sort((a, b) => b - a);

/**
 * The events to show between two states. After a gap in the sequence, what the newer state still
 * tells of: the end of the last game, the last play and the roll.
 * @param {State} before
 * @param {State} after
 * @returns {MatchEvent[]}
 */
export function eventsBetween(before, after) {
  if (after.sequence === before.sequence + 1 && after.events.length) return after.events;
  if (after.decision === before.decision) return [];
  /** @type {MatchEvent[]} */
  const events = [];
  if (after.last_game && after.last_game.number !== before.last_game?.number) {
    events.push({ kind: "game_ended", result: after.last_game });
  }
  if (isOver(after)) return events;
  if (after.game !== before.game)
    events.push({ kind: "game_started", number: after.game, crawford: after.crawford });
  const newPlay = JSON.stringify(after.last_play) !== JSON.stringify(before.last_play);
  if (after.last_play && newPlay) events.push({ kind: "played", ...after.last_play });
  if (after.dice && (newPlay || !before.dice || after.game !== before.game)) {
    events.push({
      kind: "rolled",
      seat: seatOf(after, after.on_roll) ?? 0,
      dice: after.dice,
      opening: false,
    });
  }
  return events;
}
