/** What happens in a match, in a player's words. */
/** @import { GameResult, Level, MatchEvent, State } from "./types.js" */
import { sayPlay } from "../board/speech.js";
import { gettext, ngettext } from "../board/text.js";
import { highFirst } from "./state.js";

/** @type {Record<Level, number>} */
export const FACTORS = { single: 1, gammon: 2, backgammon: 3 };

/** @param {Level} level */
export const levelName = (level) =>
  ({ single: gettext("single game"), gammon: gettext("gammon"), backgammon: gettext("backgammon") })[level];

/** @param {number} count */
export const points = (count) => ngettext("%(count)s point", "%(count)s points", count);

/** @param {number[]} dice */
export const rollName = (dice) => highFirst(dice).join("-");

/**
 * The reader's own score first.
 * @param {State} state
 * @param {number[]} score
 */
export const scoreText = (state, score) => (state.seat === 1 ? [...score].reverse() : score).join("–");

/**
 * How a game's points came about: "gammon × cube 2 = 4".
 * @param {State} state
 * @param {GameResult} result
 */
export function reckoning({ ending }, { how, level, cube, value }) {
  // This is the game that was being played when the match ended.
  if (how === "conceded" && ending === "timeout") return gettext("won on time");
  if (how === "conceded" && ending === "resigned") return gettext("match resigned");
  if (how === "conceded") return gettext("awarded by a ruling");
  if (how === "pass") return gettext("double passed at cube %(cube)s = %(value)s", { cube, value });
  const values = { level: levelName(level), cube, value };
  let sum =
    cube > 1
      ? gettext("%(level)s × cube %(cube)s = %(value)s", values)
      : gettext("%(level)s = %(value)s", values);
  if (value < FACTORS[level] * cube) sum = gettext("%(sum)s, by the Jacoby rule", { sum });
  return how === "resigned" ? gettext("resigned: %(sum)s", { sum }) : sum;
}

/** @param {State} state @param {GameResult} result */
export function gameHeadline(state, result) {
  const values = { name: state.players[result.winner], points: points(result.value) };
  return result.winner === state.seat
    ? gettext("You win %(points)s", values)
    : gettext("%(name)s wins %(points)s", values);
}

/** @param {State} state */
export function matchHeadline({ status, winner, players, seat, length }) {
  if (status === "cancelled") return gettext("The match was called off");
  if (winner === null)
    return length ? gettext("The match ended without a winner") : gettext("The session ends level");
  const mine = seat !== null && players[seat] === winner;
  if (!length)
    return mine ? gettext("You win the session") : gettext("%(name)s wins the session", { name: winner });
  return mine ? gettext("You win the match") : gettext("%(name)s wins the match", { name: winner });
}

/** @param {State} state */
export function matchReason(state) {
  const { ending, winner, players, last_game: lastGame, length } = state;
  if (winner === null) return "";
  const name = players[1 - players.indexOf(winner)];
  if (ending === "timeout") return gettext("%(name)s ran out of time.", { name });
  if (ending === "resigned") return gettext("%(name)s resigned the match.", { name });
  if (ending === "forfeit") return gettext("%(name)s forfeited the match.", { name });
  if (ending === "reported") return gettext("The result was reported.");
  return lastGame && length > 1 ? gettext("Last game: %(sum)s", { sum: reckoning(state, lastGame) }) : "";
}

/**
 * An event as a screen reader should say it; empty for one that needs no words.
 * @param {State} state
 * @param {MatchEvent} event
 */
export function narrate(state, event) {
  const name = "seat" in event && event.seat !== null ? state.players[event.seat] : "";
  switch (event.kind) {
    case "game_started":
      return event.crawford
        ? gettext("Game %(number)s, the Crawford game.", { number: event.number })
        : gettext("Game %(number)s.", { number: event.number });
    case "opening_tie":
      return gettext("Both roll %(die)s, and roll again.", { die: event.dice[0] });
    case "rolled": {
      const [high, low] = highFirst(event.dice);
      return event.opening
        ? gettext("%(name)s starts with %(high)s and %(low)s.", { name, high, low })
        : gettext("%(name)s rolls %(high)s and %(low)s.", { name, high, low });
    }
    case "played":
      return event.moves.length
        ? gettext("%(name)s plays %(play)s.", { name, play: sayPlay(event.moves) })
        : gettext("%(name)s has no legal play.", { name });
    case "doubled":
      return gettext("%(name)s doubles to %(value)s.", { name, value: event.value });
    case "took":
      return gettext("%(name)s takes, and owns the cube at %(value)s.", { name, value: event.value });
    case "beavered":
      return gettext("%(name)s beavers, and owns the cube at %(value)s.", { name, value: event.value });
    case "passed":
      return gettext("%(name)s passes.", { name });
    case "resignation_offered":
      return gettext("%(name)s offers to resign a %(level)s.", { name, level: levelName(event.level) });
    case "resignation_declined":
      return gettext("%(name)s declines the resignation.", { name });
    case "game_ended":
      return `${gameHeadline(state, event.result)}: ${reckoning(state, event.result)}. ${scoreText(state, event.result.score)}.`;
    case "match_ended":
      return `${matchHeadline(state)}. ${matchReason(state)}`;
    default:
      return "";
  }
}
