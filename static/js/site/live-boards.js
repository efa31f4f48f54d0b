/** Small boards that follow matches in play, each on a spectator's socket while the page is in sight. */
/** @import { State } from "../play/types.js" */
import { Board } from "../board/board.js";
import { sceneOf } from "../play/state.js";
import { find, setText } from "./dom.js";

/** @type {Map<HTMLElement, {board: Board, socket: WebSocket | null}>} */
const shown = new Map();

function follow() {
  for (const host of document.querySelectorAll("[data-match]")) {
    if (host instanceof HTMLElement && !shown.has(host))
      shown.set(host, { board: new Board(find(".live-surface", host), { point_numbers: false }), socket: null });
  }
  for (const [host, own] of shown) {
    if (!host.isConnected) shown.delete(host);
    if (!host.isConnected || document.hidden) own.socket?.close();
    else if (!own.socket || own.socket.readyState > WebSocket.OPEN) own.socket = watch(host, own.board);
  }
}

/** @param {HTMLElement} host @param {Board} board */
function watch(host, board) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/matches/${host.dataset.match}/`);
  socket.onmessage = ({ data }) => {
    /** @type {State & {type: string}} */
    const state = JSON.parse(data);
    if (state.type !== "state") return;
    board.show(sceneOf(state), { animate: "drawn" in host.dataset });
    host.dataset.drawn = "";
    state.score.forEach((points, seat) => setText(find(`[data-score="${seat}"]`, host), String(points)));
  };
  return socket;
}

follow();
document.addEventListener("visibilitychange", follow);
// A socket that was lost is opened again when the page around it is next fetched.
document.addEventListener("live:updated", follow);
