/** While the reader waits after one tap in the lobby, asks for an opponent again. */
import { request } from "../play/api.js";

const EVERY_MS = 4000;

async function look() {
  const id = document.querySelector("[data-looking]")?.getAttribute("data-looking");
  if (!id) return;
  const offer = document.hidden ? null : await request("POST", `quick-pairing/${id}/`).catch(() => null);
  if (offer?.match) location.replace(`/matches/${offer.match}/?ready=1`);
  else setTimeout(look, EVERY_MS);
}

setTimeout(look, EVERY_MS);
