/**
 * What the page asks of the reader in each state. Pure: the dock draws it, and the table acts on
 * it.
 */
/** @import { Turn } from "../board/turn.js" */
/** @import { GameResult, Level, MatchEvent, Played, State } from "./types.js" */
import { BAR, OFF } from "../board/position.js";
import { gettext, ngettext } from "../board/text.js";
import { isOver, seatOf } from "./state.js";
import {
  FACTORS,
  gameHeadline,
  levelName,
  matchHeadline,
  narrate,
  points,
  reckoning,
  rollName,
  scoreText,
} from "./words.js";

/**
 * @typedef {object} Choice
 * @property {string} command
 * @property {string} label
 * @property {"primary" | "danger"} [tone]
 * @property {boolean} [usual]  What Enter and Space do. Nothing that costs points is ever usual.
 * @property {boolean} [disabled]
 *
 * @typedef {object} Prompt
 * @property {"wait" | "roll" | "move" | "moment"} kind  A moment is a card with a title.
 * @property {string} status  One line, always in view.
 * @property {string} [title]
 * @property {string} [detail]
 * @property {Choice[]} [choices]
 * @property {"left" | "right"} [beside]  The half of the board that the card keeps to, as it is about what lies in the other.
 * @property {boolean} [aside]  The card keeps off the board, as it is about all of it.
 * @property {boolean} [mine]  The match is waiting for the reader.
 */

/** @param {string} status @returns {Prompt} */
export const waiting = (status) => ({ kind: "wait", status });

/** @param {string} title @param {string} detail @param {Choice[]} choices @returns {Prompt} */
const question = (title, detail, choices) => ({
  kind: "moment",
  status: title,
  title,
  detail,
  choices,
  mine: true,
});

/**
 * What it comes to if a seat wins so many points.
 * @param {State} state
 * @param {number} seat
 * @param {number} won
 */
function outcome(state, seat, won) {
  if (state.length && state.score[seat] + won >= state.length)
    return gettext("%(points)s and the match", { points: points(won) });
  const score = scoreText(
    state,
    state.score.map((own, index) => (index === seat ? own + won : own)),
  );
  return gettext("%(points)s (%(score)s)", { points: points(won), score });
}

/** @param {State} state @param {NonNullable<State["offer"]>} offer @returns {Prompt} */
function offerPrompt(state, { kind, seat, level, points: won }) {
  const names = { name: state.players[seat], other: state.players[1 - seat] };
  const value = state.cube.value * 2;
  if (kind === "double") {
    if (!state.actions.includes("take"))
      return waiting(gettext("Doubled to %(value)s: %(other)s to take or pass", { ...names, value }));
    const prompt = question(
      gettext("%(name)s doubles to %(value)s", { ...names, value }),
      gettext("Take and play for %(value)s, or pass and lose %(loss)s.", {
        value,
        loss: outcome(state, seat, won),
      }),
      [
        { command: "ask:pass", label: gettext("Pass") },
        ...(state.actions.includes("beaver") ? [{ command: "ask:beaver", label: gettext("Beaver") }] : []),
        { command: "take", label: gettext("Take"), tone: "primary" },
      ],
    );
    return { ...prompt, beside: "right" };
  }
  const offered = { ...names, level: levelName(level ?? "single") };
  if (!state.actions.includes("accept_resignation"))
    return waiting(gettext("A %(level)s is offered: %(other)s to answer", offered));
  return question(
    gettext("%(name)s offers to resign a %(level)s", offered),
    gettext("Accept and win %(gain)s, or play on.", { gain: outcome(state, 1 - seat, won) }),
    [
      { command: "decline_resignation", label: gettext("Decline") },
      { command: "accept_resignation", label: gettext("Accept"), tone: "primary" },
    ],
  );
}

/** @param {State} state @param {NonNullable<State["pause"]>} pause @returns {Prompt} */
function pausePrompt(state, { held, asking }) {
  let detail = gettext("The clocks are stopped.");
  if (held) detail = gettext("The director has stopped the clocks.");
  else if (asking !== null) detail = gettext("%(name)s is ready to go on.", { name: state.players[asking] });
  /** @type {Choice[]} */
  const choices = state.actions.includes("resume")
    ? [{ command: "resume", label: gettext("Resume"), tone: "primary" }]
    : [];
  return { ...question(gettext("Paused"), detail, choices), mine: false };
}

/** @param {Turn} turn @returns {Prompt} */
function movePrompt(turn) {
  const roll = rollName(turn.dice);
  let status = gettext("Your turn: play %(roll)s", { roll });
  if (turn.complete) status = gettext("Confirm your play");
  else if (turn.sources.includes(BAR))
    status = gettext("Your turn: enter from the bar with %(roll)s", { roll });
  return {
    kind: "move",
    status,
    mine: true,
    choices: [
      { command: "undo", label: gettext("Undo"), disabled: !turn.moves.length },
      {
        command: "confirm",
        label: gettext("Confirm"),
        tone: "primary",
        usual: true,
        disabled: !turn.complete,
      },
    ],
  };
}

/** @param {State} state @param {Turn | null} turn @returns {Prompt} */
export function promptFor(state, turn) {
  if (isOver(state)) return waiting(matchHeadline(state));
  if (state.status === "waiting") {
    return waiting(
      state.pause?.held
        ? gettext("The director has paused this match")
        : gettext("Waiting for both to be ready"),
    );
  }
  if (state.pause?.paused) return pausePrompt(state, state.pause);
  if (state.offer) return offerPrompt(state, state.offer);
  if (turn) return movePrompt(turn);
  if (state.actions.includes("roll")) {
    const double = state.actions.includes("double");
    return {
      kind: "roll",
      status: double ? gettext("Your turn: roll or double") : gettext("Your turn: roll"),
      mine: true,
      choices: [
        ...(double ? [{ command: "double", label: gettext("Double") }] : []),
        { command: "roll", label: gettext("Roll"), tone: "primary", usual: true },
      ],
    };
  }
  return waiting(turnStatus(state, seatOf(state, state.to_act) ?? 0, state.dice));
}

/** @param {State} state @param {number} seat @param {number[] | null} dice */
function turnStatus(state, seat, dice) {
  const name = state.players[seat];
  if (!dice) return gettext("%(name)s is on roll", { name });
  const roll = rollName(dice);
  return seat === state.seat
    ? gettext("Your turn: play %(roll)s", { roll })
    : gettext("%(name)s is playing %(roll)s", { name, roll });
}

/**
 * The line of status while the board acts out an event.
 * @param {State} state
 * @param {MatchEvent} event
 */
export function caption(state, event) {
  if (event.kind === "played" && event.seat === state.seat)
    return isOver(state) ? "" : turnStatus(state, 1 - event.seat, null);
  if (event.kind === "played" || event.kind === "rolled") return turnStatus(state, event.seat, event.dice);
  return narrate(state, event);
}

/**
 * The second step of whatever gives points away. "Back" comes first, where the button that led
 * here was, so that a double tap does no harm.
 * @param {State} state
 * @param {string} action
 * @returns {Prompt}
 */
export function confirmation(state, action) {
  const opponent = 1 - (state.seat ?? 0);
  const name = state.players[opponent];
  const { value } = state.cube;
  const back = { command: "back", label: gettext("Back") };
  /** @param {string} title @param {string} detail @param {string} label */
  const sure = (title, detail, label) => ({
    ...question(title, detail, [back, { command: action, label, tone: "danger" }]),
    beside: state.offer?.kind === "double" ? /** @type {const} */ ("right") : undefined,
  });
  switch (action) {
    case "give_up": {
      const [least] = resignations(state);
      const game = least && state.actions.includes("offer_resignation");
      let detail = gettext("This game only, or the whole match?");
      if (!least) detail = gettext("Your offer was declined, and this game cannot cost you more.");
      else if (least.losesMatch) detail = gettext("If you lose this game, you lose the match.");
      else if (!game) detail = gettext("A single game can be resigned on your own turn.");
      return question(gettext("Resign?"), detail, [
        back,
        { command: "ask:resign", label: gettext("Match…") },
        ...(game ? [{ command: "ask:offer_resignation", label: gettext("This game…") }] : []),
      ]);
    }
    case "pass":
      return sure(
        gettext("Pass the double?"),
        gettext("You lose %(loss)s.", { loss: outcome(state, opponent, value) }),
        gettext("Yes, pass"),
      );
    case "beaver":
      return sure(
        gettext("Beaver?"),
        gettext("You keep the cube, and play for %(value)s.", { value: value * 4 }),
        gettext("Yes, beaver"),
      );
    case "double":
      return sure(
        gettext("Double to %(value)s?", { value: value * 2 }),
        gettext("%(name)s must take or pass.", { name }),
        gettext("Yes, double"),
      );
    case "stop":
      return sure(
        gettext("Stop here?"),
        gettext("The session ends at %(score)s.", { score: scoreText(state, state.score) }),
        gettext("Yes, stop"),
      );
    case "resign":
      return sure(
        gettext("Resign the whole match?"),
        gettext("%(name)s wins at once.", { name }),
        gettext("Yes, resign"),
      );
    default: {
      const labels = {
        single: gettext("Single"),
        gammon: gettext("Gammon"),
        backgammon: gettext("Backgammon"),
      };
      const offers = resignations(state);
      return question(gettext("Offer to resign this game?"), offers.map(costOf).join(" "), [
        back,
        ...offers.map(({ level }) => ({ command: `offer_resignation:${level}`, label: labels[level] })),
      ]);
    }
  }
}

/** @typedef {{level: Level, cost: number, losesMatch: boolean}} Resignation */

/**
 * What the reader can offer to resign: more than was declined, and no more than the game can cost.
 * @param {State} state
 * @returns {Resignation[]}
 */
function resignations({ seat, board, rules, cube, length, score, declined }) {
  const own = seat ?? 0;
  const onlySingle = board[own][OFF] > 0 || (rules.jacoby && cube.owner === null);
  const offers = /** @type {Level[]} */ (onlySingle ? ["single"] : Object.keys(FACTORS)).map((level) => {
    const cost = FACTORS[level] * cube.value;
    return { level, cost, losesMatch: length > 0 && score[1 - own] + cost >= length };
  });
  return offers.filter(
    ({ level }, index) => !offers[index - 1]?.losesMatch && FACTORS[level] > (declined ? FACTORS[declined] : 0),
  );
}

/** @param {Resignation} resignation */
function costOf({ level, cost, losesMatch }) {
  if (losesMatch) {
    return {
      single: gettext("A single game loses the match."),
      gammon: gettext("A gammon loses the match."),
      backgammon: gettext("A backgammon loses the match."),
    }[level];
  }
  return {
    single: ngettext("A single game costs %(count)s point.", "A single game costs %(count)s points.", cost),
    gammon: ngettext("A gammon costs %(count)s point.", "A gammon costs %(count)s points.", cost),
    backgammon: ngettext("A backgammon costs %(count)s point.", "A backgammon costs %(count)s points.", cost),
  }[level];
}

/** @param {State} state @param {Played} played @returns {Prompt} */
export function blockedPrompt(state, { seat, dice }) {
  const values = { name: state.players[seat], roll: rollName(dice) };
  const title =
    seat === state.seat
      ? gettext("You cannot play %(roll)s", values)
      : gettext("%(name)s cannot play %(roll)s", values);
  const beside = seat === (state.seat ?? 0) ? "left" : "right";
  return {
    kind: "moment",
    status: title,
    title,
    beside,
    choices: [{ command: "continue", label: gettext("Go on"), usual: true }],
  };
}

/** @param {State} state @param {GameResult} result @returns {Prompt} */
export function gameEndPrompt(state, result) {
  const title = gameHeadline(state, result);
  const sum = reckoning(state, result);
  const score = gettext("The score is %(score)s.", { score: scoreText(state, result.score) });
  const next = state.crawford ? gettext("Next is the Crawford game, without the cube.") : "";
  return {
    kind: "moment",
    status: title,
    title,
    detail: `${sum[0].toUpperCase()}${sum.slice(1)}. ${score} ${next}`.trim(),
    choices: [
      ...(state.actions.includes("stop") ? [{ command: "ask:stop", label: gettext("Stop here") }] : []),
      { command: "continue", label: gettext("Next game"), tone: "primary", usual: true },
    ],
  };
}
