/** Requests to the API, from a page with its token in a `data-csrf`. */
import { gettext } from "../board/text.js";
import { find } from "../site/dom.js";

/**
 * The answer's JSON. Throws an error whose message is fit to show.
 * @param {string} url
 * @param {RequestInit} options
 */
export async function fetchJson(url, options) {
  const answer = await fetch(url, options).catch(() => null);
  const content = await answer?.json().catch(() => null);
  if (answer?.ok && content) return content;
  throw new Error(content?.detail ?? gettext("The server did not answer. Try again in a moment."));
}

/**
 * @param {string} method
 * @param {string} path  Under /api/v1/.
 * @param {object} [body]
 */
export const request = (method, path, body) =>
  fetchJson(`/api/v1/${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": find("[data-csrf]").dataset.csrf ?? "" },
    body: body && JSON.stringify(body),
  });
