/** What can be done with the position shown, apart from analysing it. */
/** @import { Diagram } from "./types.js" */
import { gettext } from "../board/text.js";
import { request } from "../play/api.js";
import { byId, inputById } from "../site/dom.js";

/** The position and its IDs, or empty IDs at the end of a game. @param {Pick<Diagram, "xgid" | "gnu_id">} diagram */
export function showPosition({ xgid, gnu_id }) {
  inputById("xgid").value = xgid;
  inputById("gnu-id").value = gnu_id;
  for (const button of document.querySelectorAll(".study-id + [data-copy]")) button.textContent = gettext("Copy");
  byId("position-tools").hidden = !xgid;
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-with-position]"))) {
    link.href = `${link.dataset.withPosition}?${new URLSearchParams({ id: xgid })}`;
  }
}

byId("play-on")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const terms = { position: inputById("xgid").value, bot: inputById("play-on-bot").value, side: inputById("play-on-side").value };
  try {
    const match = await request("POST", "bots/play-on/", { ...terms, tutored: inputById("play-on-tutored").checked });
    location.assign(`/matches/${match.id}/`);
  } catch (error) {
    Object.assign(byId("play-on-error"), { hidden: false, textContent: /** @type {Error} */ (error).message });
  }
});
