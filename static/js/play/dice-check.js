/**
 * Calculates a match's dice again from its record. Browsers withhold their own hashes from pages
 * served over plain HTTP, so these come from a library.
 */
/** @import { DiceRecord, Evidence } from "./witness.js" */
import { hmac } from "../../vendor/noble-hashes/hmac.js";
import { sha256 } from "../../vendor/noble-hashes/sha2.js";
import { bytesToHex, hexToBytes } from "../../vendor/noble-hashes/utils.js";
import { gettext } from "../board/text.js";

/** @param {DiceRecord} record @param {Evidence | null} evidence */
export function faultIn(record, evidence) {
  if (!record.server_seed) return gettext("The server has not shown its seed.");
  const key = hexToBytes(/^([0-9a-f]{2})+$/.test(record.server_seed) ? record.server_seed : "");
  const hash = bytesToHex(sha256(key));
  if (hash !== record.commitment || (evidence && hash !== evidence.commitment)) {
    return gettext("The server’s seed is not the one that it sealed at the start.");
  }
  if (evidence?.seed && record.player_seeds[evidence.seed.seat] !== evidence.seed.text) {
    return gettext("The record does not have the seed that this browser sent.");
  }
  const wrong = record.rolls.findIndex((roll, number) => {
    const digest = hmac(sha256, key, new TextEncoder().encode([...record.player_seeds, number].join(":")));
    const faces = [...digest].filter((byte) => byte < 252).map((byte) => (byte % 6) + 1);
    return String(faces.slice(0, 2)) !== String(roll);
  });
  if (wrong >= 0) return gettext("Roll %(number)s does not follow from the seeds.", { number: wrong + 1 });
  // A browser that was away for a while saw only some of the rolls, but it saw them in order.
  const recorded = record.rolls.map(String);
  let next = 0;
  const seen = Object.values(evidence?.rolls ?? {}).flat();
  if (!seen.every((roll) => (next = recorded.indexOf(String(roll), next) + 1) > 0)) {
    return gettext("The record’s rolls are not the ones that this browser saw dealt.");
  }
  return "";
}
