/**
 * The reader's preferences: applied at once, and saved to their account or, for a visitor, in this
 * browser.
 */
/** @import { Preferences } from "./types.js" */
import { gettext } from "../board/text.js";
import { find, pageData } from "../site/dom.js";
import { request } from "./api.js";
import { flash } from "./notices.js";
import { Shelf } from "./storage.js";

/** @type {HTMLFormElement} */
const form = find("#preferences");
/** @type {Shelf<Preferences> | null} */
const shelf = "account" in form.dataset ? null : new Shelf("preferences", "visitor");

/** @type {Preferences} */
export const preferences = { ...pageData("saved-preferences"), ...shelf?.read() };

/** @param {() => void} apply  Called now, and after each change. */
export function watchPreferences(apply) {
  const mute = find("#mute");

  function show() {
    for (const input of form.querySelectorAll("input")) {
      const value = preferences[/** @type {keyof Preferences} */ (input.name)];
      input.checked = input.type === "radio" ? value === input.value : Boolean(value);
    }
    mute.setAttribute("aria-pressed", String(!preferences.sound));
    apply();
  }

  /** @param {Partial<Preferences>} change */
  function save(change) {
    Object.assign(preferences, change);
    show();
    if (shelf) return shelf.write(preferences);
    request("PATCH", "me/preferences/", change).catch((error) =>
      flash(gettext("Not saved. %(why)s", { why: error.message })),
    );
  }

  form.addEventListener("change", (event) => {
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (event.target);
    save({ [name]: type === "radio" ? value : checked });
  });
  mute.addEventListener("click", () => save({ sound: !preferences.sound }));
  show();
}
