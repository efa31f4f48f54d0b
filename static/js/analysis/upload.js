/** Says what is wrong with a choice of files before they are sent, which can take minutes. */
import { gettext } from "../board/text.js";
import { byId, inputById } from "../site/dom.js";

const MOST_FILES = 100;
const MOST_BYTES = 200 * 2 ** 20;

const input = inputById("files");
const button = /** @type {HTMLButtonElement} */ (byId("upload-form").querySelector("button"));

input.addEventListener("change", () => {
  const files = [...(input.files ?? [])];
  let problem = "";
  if (files.length > MOST_FILES) problem = gettext("That is more than 100 files. Put them in a zip, and choose that.");
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) problem = gettext("That is more than 200 MB. Send it in parts.");
  input.setCustomValidity(problem);
  Object.assign(byId("upload-problem"), { textContent: problem, hidden: !problem });
});
byId("upload-form").addEventListener("submit", () => (button.textContent = gettext("Sending…")));
