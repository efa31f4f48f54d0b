/** Telling a form's controls apart, from one rendering of a page to the next. */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement} Field */

/** These differ at every rendering. */
export const TOKENS = ["csrfmiddlewaretoken", "form_key"];

/**
 * @param {ParentNode} root
 * @param {string} [filter]  A selector that they must match too.
 * @returns {Field[]}
 */
export const fieldsIn = (root, filter = "*") =>
  Array.from(root.querySelectorAll(`:is(input, select, textarea, button):is(${filter})`));

/** Where a control's form goes, and what the control is there. @param {Field} field */
export function roleOf(field) {
  const action = field.getAttribute("formaction") ?? field.form?.getAttribute("action");
  const choice = field.matches("button, [type=radio], [type=checkbox]") && field.value;
  return JSON.stringify([action, field.type, field.name || field.id, choice]);
}

/** Its role, and all that its form sends unseen. @param {Field} field */
export function meaningOf(field) {
  const unseen = field.form ? fieldsIn(field.form, "[type=hidden]") : [];
  const sent = unseen.filter(({ name }) => !TOKENS.includes(name)).map(({ name, value }) => [name, value]);
  return roleOf(field) + JSON.stringify(sent);
}
