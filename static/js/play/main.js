/** The match page. This file only joins the parts. */
/** @import { State } from "./types.js" */
import { Board } from "../board/board.js";
import { find, pageData, setText } from "../site/dom.js";
import { watchChat } from "./chat.js";
import { Clocks } from "./clocks.js";
import { Connection } from "./connection.js";
import { situation, watchKeyboard } from "./keyboard.js";
import { flash } from "./notices.js";
import { Panels } from "./panels.js";
import { preferences, watchPreferences } from "./preferences.js";
import { Result } from "./result.js";
import { Sidelines } from "./sidelines.js";
import { Table } from "./table.js";
import { WaitingRoom } from "./waiting.js";
import { Witness } from "./witness.js";

/** Milliseconds. A line that is back sooner than this is not worth a word. */
const OFFLINE_AFTER = 800;

/** @type {State} */
const first = pageData("state");
const page = find("#match");

/** A spectator has turned the board round. */
let flipped = false;

const witness = new Witness(first);
const connection = new Connection(`/ws/matches/${first.id}/?room=1`, first.server_time);
const board = new Board(find("#board"), { ...preferences, bottom: first.seat ?? 0 });
const panels = new Panels();
const sidelines = new Sidelines(first, board);
const clocks = new Clocks(
  first,
  () => connection.now(),
  () => board.sound("hurry"),
);
const table = new Table(first, board, connection, preferences, {
  happening: (state, event) => sidelines.happening(state, event),
  reached,
});
const waitingRoom = new WaitingRoom(table, connection, witness);
const result = new Result(first, connection, witness);

/** @param {State} state */
function reached(state) {
  sidelines.show(state);
  waitingRoom.show(state);
  result.show(state);
  setText(find("#situation"), situation(table, board));
  if (board.turn && document.getElementById("how-to-move")) board.annotate({ wayHome: state.seat });
}

/** `colour` is the near side's, so it changes with a flip, and each player keeps their own. */
function applyLook() {
  const bottom = first.seat ?? Number(flipped);
  const colour = (preferences.colour === "light") === flipped ? "dark" : "light";
  board.configure({ ...preferences, bottom, colour });
  sidelines.plates.nearest(bottom);
  sidelines.plates.colours((seat) => board.shade(seat));
  page.classList.toggle("no-pips", !preferences.pip_counts);
}

/** The site no longer knows the reader as it did when it made this page. */
function shutOut() {
  if (first.seat === null) return location.reload();
  find("#signed-out").hidden = false;
  connection.stop();
}

/** On a large screen the buttons lie on the board, in the middle of each half. */
function placeButtons() {
  const [left, right] = [board.halfCentre(false), board.halfCentre(true)];
  page.style.setProperty("--left-half", `${left.x}px`);
  page.style.setProperty("--right-half", `${right.x}px`);
}

connection.on("state", (/** @type {State} */ state) => {
  if (state.seat !== first.seat) return shutOut();
  witness.observe(state);
  table.receive(state);
  if (state.sequence === table.state.sequence) clocks.show(state);
});
// A refusal with a key is about a line of chat.
connection.on("error", (refusal) => refusal.key || table.refused(refusal));
connection.on("refused", async (/** @type {boolean} */ certain) => {
  const answer = await fetch(`/api/v1/matches/${first.id}/`, { cache: "no-store" }).catch(() => null);
  if (answer?.status === 404 || (answer?.ok && (await answer.json()).seat !== first.seat)) shutOut();
  // A visitor who has signed up in another tab keeps their seat, under a new name.
  else if (certain) location.reload();
});
connection.on("presence", (presence) => sidelines.presence(presence));
// A server that is behind this page was restored from a backup.
connection.on("pong", ({ sequence }) => sequence < table.state.sequence && location.reload());
connection.on("line", () => {
  page.dataset.online = String(connection.online);
  setTimeout(() => (find("#offline").hidden = connection.online || !find("#signed-out").hidden), connection.online ? 0 : OFFLINE_AFTER);
});

page.addEventListener("click", (event) => {
  const button = /** @type {HTMLElement | null} */ (
    /** @type {Element} */ (event.target).closest("[data-command]")
  );
  if (!button?.dataset.command || button.hasAttribute("aria-disabled")) return;
  table.command(button.dataset.command);
  if (!button.closest("#panels")) return;
  panels.close();
  table.dock.focus();
});
board.addEventListener("layout", placeButtons);
board.addEventListener("change", () => document.getElementById("how-to-move")?.remove());

document.getElementById("flip")?.addEventListener("click", () => {
  flipped = !flipped;
  applyLook();
});

watchKeyboard(table, board);
watchChat(connection, panels, first);
watchPreferences(() => {
  applyLook();
  table.automate();
});
// What the server put there goes away like any other notice.
flash(find("#flash").textContent ?? "");
clocks.show(first);
reached(first);

if ("tutored" in page.dataset) {
  const { Tutor } = await import("./tutor.js");
  table.tutor = new Tutor(table, board);
  table.prompt();
}
