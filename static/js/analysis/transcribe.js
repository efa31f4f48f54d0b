/** Typing a match in. Entries wait in line for the server, so that a typist never has to. */
/** @import { Look, Move, Plays } from "../board/types.js" */
/** @import { Diagram } from "./types.js" */
import { gettext } from "../board/text.js";
import { request } from "../play/api.js";
import { byId, inputById, make, pageData } from "../site/dom.js";
import { Table } from "./table.js";

/**
 * @typedef {{result: string, steps: {seat: number, dice: number[] | null, text: string}[]}} Game
 * @typedef {{id: number, version: number, players: string[], score: number[], over: boolean, on_turn: number | null, cube_actions: string[], position: Diagram, games: Game[]}} Draft
 * @typedef {{text: string, moves: Move[]}} Play
 * @typedef {{seat: number, plays: Play[], graph: Plays}} Offer
 */

const ROLL = /^([1-6])[ -]?([1-6])[\s:]*(.*)$/;
const MOST_OFFERED = 12;

/** @type {{draft: Draft, look: Look}} */
const data = pageData();
let { draft } = data;
const table = new Table(data.look, draft.players);
const { board } = table;
const input = inputById("entry");
const path = `transcriptions/${draft.id}/`;
/** @type {Map<string, Offer>} The plays of each roll that has been typed in this turn. */
const offers = new Map();
/** How far down the plays that are offered the chosen one is. */
let chosen = 0;
let line = Promise.resolve();
/** A refusal drops what was typed ahead, which would otherwise go to the wrong player. */
let refusals = 0;

/** @param {() => Promise<void>} work @param {string} [typed]  Put back if it is refused. */
function inTurn(work, typed) {
  const before = refusals;
  line = line.then(async () => {
    try {
      if (before === refusals) await work();
    } catch (error) {
      Object.assign(byId("refusal"), { hidden: false, textContent: /** @type {Error} */ (error).message });
      if (typed !== undefined) [refusals, input.value] = [refusals + 1, typed];
    }
  });
}

/** The roll that some text starts with, and its plays that have every number that follows. @param {string} text */
async function offerFor(text) {
  const [, first, second, rest] = ROLL.exec(text.trim().toLowerCase()) ?? [];
  if (!first || draft.over || draft.cube_actions.includes("take")) return null;
  const roll = first + second;
  const offer = offers.get(roll) ?? /** @type {Offer} */ (await request("GET", `${path}plays/?dice=${roll}`));
  offers.set(roll, offer);
  const named = rest.match(/\d+|[bo]/g) ?? [];
  const plays = offer.plays.filter(({ moves }) => {
    const points = moves.flatMap(([start, end]) => [String(start), String(end), start === 25 && "b", end === 0 && "o"]);
    return named.every((point) => points.includes(point));
  });
  return { ...offer, roll, rest, plays };
}

/** @param {string} action @param {object} body */
async function send(action, body) {
  draft = await request("POST", `${path}${action}/`, { ...body, version: draft.version });
  offers.clear();
  show();
}

/** @param {string} typed @param {number} place */
function enter(typed, place) {
  [input.value, chosen, byId("refusal").hidden] = ["", 0, true];
  inTurn(async () => {
    if (typed === "u") return send("undo", {});
    const offer = await offerFor(typed);
    if (!offer) return send("entries", { text: typed });
    // A play that is written out means just that. Anything less chooses among those offered.
    const play = !place && /[/!]/.test(offer.rest) ? offer.rest : (offer.plays[place]?.text ?? offer.rest);
    return send("entries", { text: `${offer.roll} ${play}` });
  }, typed);
  inTurn(showOffers);
}

async function showOffers() {
  const typed = input.value;
  const offer = await offerFor(typed);
  if (typed !== input.value) return;
  table.show({ ...draft.position, score: draft.score, ...(offer && { on_roll: offer.seat, dice: [...offer.roll].map(Number) }) });
  if (!offer) return byId("offers").replaceChildren(...cubeButtons());
  const { seat, roll, plays, graph } = offer;
  chosen = Math.max(Math.min(chosen, plays.length - 1), 0);
  const first = Math.max(chosen - MOST_OFFERED + 1, 0);
  const buttons = plays.slice(first, first + MOST_OFFERED).map(({ text }, index) => button(text, `${roll} ${text}`, first + index === chosen));
  byId("offers").replaceChildren(...(graph.nodes[0].length ? buttons : [button(gettext("No play"), roll, true)]));
  if (!plays.length) return;
  board.startTurn(seat, [...roll].map(Number), graph);
  board.annotate({ arrows: [{ seat, moves: plays[chosen].moves, kind: "played" }] });
}

function cubeButtons() {
  /** @type {Record<string, string>} */
  const labels = { double: gettext("Double"), take: gettext("Take"), pass: gettext("Pass"), beaver: gettext("Beaver") };
  return draft.cube_actions.map((action) => button(labels[action], action));
}

/** @param {string} label @param {string} entry */
function button(label, entry, current = false) {
  const onclick = () => {
    enter(entry, 0);
    input.focus({ preventScroll: true });
  };
  return Object.assign(make("button.button.small", label), { type: "button", ariaCurrent: current ? "true" : null, onclick });
}

function prompt() {
  const { over, on_turn: seat, players, cube_actions: actions } = draft;
  if (over) return gettext("The match is over.");
  if (seat === null) return gettext("The opening roll, with %(name)s’s die first", { name: players[0] });
  return actions.includes("take") ? gettext("%(name)s is doubled", { name: players[seat] }) : gettext("%(name)s to roll", { name: players[seat] });
}

function show() {
  byId("prompt").textContent = prompt();
  byId("finish").classList.toggle("primary", draft.over);
  const rows = draft.games.flatMap(({ steps, result }) => [
    ...steps.map(({ seat, dice, text }) => make(`span.seat-${seat}`, dice ? `${dice.join("")}: ${text}` : text)),
    result && make("span.study-result", result),
  ]);
  byId("moves").replaceChildren(make("div.study-sheet", ...draft.players.map((name) => make("strong.study-name", name)), ...rows));
  byId("moves").scrollTop = byId("moves").scrollHeight;
}

input.addEventListener("input", () => {
  [chosen, byId("refusal").hidden] = [0, true];
  if (/^[dtpbu]$/i.test(input.value)) enter(input.value.toLowerCase(), 0);
  else inTurn(showOffers);
});
input.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  chosen = Math.max(chosen + (event.key === "ArrowDown" ? 1 : -1), 0);
  inTurn(showOffers);
});
byId("entry-form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (input.value.trim()) enter(input.value, chosen);
});
byId("undo").addEventListener("click", () => (board.turn?.moves.length ? board.undo() : enter("u", 0)));
board.addEventListener("change", () => {
  const [, first, second] = ROLL.exec(input.value.trim()) ?? [];
  if (first && board.turn?.complete) enter(`${first}${second} ${board.turn.text}`, 0);
});

show();
inTurn(showOffers);
