/**
 * The match's chat. A line is kept until it comes back from the server, and is sent again after a
 * lost connection or a reload. Its key lets the server say it only once.
 */
/** @import { Connection } from "./connection.js" */
/** @import { Panels } from "./panels.js" */
/** @import { State } from "./types.js" */
import { gettext } from "../board/text.js";
import { find, make, setText } from "../site/dom.js";
import { announce, flash } from "./notices.js";
import { randomHex } from "./random.js";
import { Shelf } from "./storage.js";

/**
 * @typedef {{key: string, text: string}} Unsent
 * @typedef {Unsent & {id: number, author: string, room: "players" | "spectators", at: number}} Line
 */

/**
 * @param {Connection} connection
 * @param {Panels} panels
 * @param {State} state  As the page was made. Lines before that are no news.
 */
export function watchChat(connection, panels, { id: match, server_time: since }) {
  const log = find("#chat-lines");
  const { reader, reportUrl } = log.dataset;
  /** @type {Map<number, HTMLElement>} */
  const shown = new Map();
  let unread = Number(find("#unread").textContent);
  /** @type {Shelf<Unsent[]>} */
  const shelf = new Shelf("chat", `${match}.${reader}`);
  let unsent = shelf.read() ?? [];

  function refresh() {
    if (panels.open === "chat") unread = 0;
    setText(find("#unread"), unread ? String(unread) : "");
    log.scrollTop = log.scrollHeight;
  }

  /** @param {Line} line */
  function draw({ id, author, room, text }) {
    const item = make(`li.${room}`, make("b", author), " ");
    if (room === "spectators") item.append(make("small", gettext("watching")), " ");
    item.append(text);
    if (reportUrl && author !== reader) {
      const href = `${reportUrl.replace(/\/NAME\//, () => `/${encodeURIComponent(author)}/`)}?line=${id}&match=${match}`;
      item.append(
        " ",
        Object.assign(make("a.report", gettext("Block or report")), { href, target: "_blank" }),
      );
    }
    return item;
  }

  function redraw() {
    const lines = [...shown].sort(([a], [b]) => a - b).map(([, item]) => item);
    log.replaceChildren(...lines, ...unsent.map(drawUnsent));
    refresh();
  }

  /** @param {Unsent} line */
  function drawUnsent({ text }) {
    const note = make("small", gettext("sending…"));
    return make("li.unsent", make("b", reader ?? ""), " ", text, " ", note);
  }

  /** The server has taken or refused a line. Gives the line, if it was waiting. @param {string} key */
  function settle(key) {
    const line = unsent.find((each) => each.key === key);
    if (line) shelf.write((unsent = unsent.filter((each) => each !== line)));
    return line;
  }

  connection.on("chat", (/** @type {{lines: Line[]}} */ { lines }) => {
    for (const line of lines.filter(({ id }) => !shown.has(id))) {
      shown.set(line.id, draw(line));
      if (line.author === reader) settle(line.key);
      if (line.at < since || line.author === reader) continue;
      unread += 1;
      announce(`${line.author}: ${line.text}`);
    }
    redraw();
  });
  connection.on("line", () => unsent.forEach((line) => connection.send({ type: "chat", ...line })));
  panels.addEventListener("change", refresh);

  const field = /** @type {HTMLInputElement | null} */ (document.querySelector("#chat-text"));
  field?.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!field.value.trim()) return;
    const line = { key: randomHex(12), text: field.value };
    shelf.write((unsent = [...unsent, line]));
    connection.send({ type: "chat", ...line });
    field.value = "";
    redraw();
  });
  connection.on("error", (/** @type {{key?: string, detail: string}} */ { key, detail }) => {
    const line = key && settle(key);
    if (!line || !field) return;
    field.value = `${field.value} ${line.text}`.trim();
    flash(detail);
    redraw();
  });
  redraw();
}
