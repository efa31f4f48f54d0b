/** The match's chat. */
/** @import { Connection } from "./connection.js" */
/** @import { Panels } from "./panels.js" */
import { gettext } from "../board/text.js";
import { element, find, setText } from "./dom.js";
import { announce, flash } from "./notices.js";

/** @typedef {{id: number, author: string, room: "players" | "spectators", text: string, at: number}} Line */

/**
 * @param {Connection} connection
 * @param {Panels} panels
 * @param {number} since  Lines before this time are no news.
 */
export function watchChat(connection, panels, since) {
  const log = find("#chat-lines");
  const { reader, reportUrl } = log.dataset;
  /** @type {Map<number, HTMLElement>} */
  const shown = new Map();
  let unread = 0;
  /** What the reader last said, until it comes back from the server. */
  let unheard = "";

  function refresh() {
    if (panels.open === "chat") unread = 0;
    setText(find("#unread"), unread ? String(unread) : "");
    log.scrollTop = log.scrollHeight;
  }

  /** @param {Line} line */
  function draw({ id, author, room, text }) {
    const item = element("li", { className: room }, element("b", {}, author), " ");
    if (room === "spectators") item.append(element("small", {}, gettext("watching")), " ");
    item.append(text);
    if (reportUrl && author !== reader) {
      const href = `${reportUrl.replace(/\/NAME\//, () => `/${encodeURIComponent(author)}/`)}?line=${id}`;
      item.append(
        " ",
        element("a", { href, target: "_blank", className: "report" }, gettext("Block or report")),
      );
    }
    return item;
  }

  connection.on("chat", (/** @type {{lines: Line[]}} */ { lines }) => {
    for (const line of lines.filter(({ id }) => !shown.has(id))) {
      shown.set(line.id, draw(line));
      if (line.author === reader) unheard = "";
      if (line.at < since || line.author === reader) continue;
      unread += 1;
      announce(`${line.author}: ${line.text}`);
    }
    log.replaceChildren(...[...shown].sort(([a], [b]) => a - b).map(([, item]) => item));
    refresh();
  });
  panels.addEventListener("change", refresh);

  const field = /** @type {HTMLInputElement | null} */ (document.querySelector("#chat-text"));
  field?.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!field.value.trim()) return;
    if (connection.send({ type: "chat", text: field.value })) [unheard, field.value] = [field.value, ""];
    else flash(gettext("You are offline. Try again once the connection is back."));
  });
  connection.on("error", () => {
    if (field && !field.value) field.value = unheard;
    unheard = "";
  });
}
