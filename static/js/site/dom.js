/** Finding and making elements. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** What the page's `json_script` holds. */
export const pageData = () => JSON.parse(byId("data").textContent ?? "");

/**
 * @param {string} tag  With its classes, as in "td.number".
 * @param {...(Node | string | false | null | undefined)} children
 */
export function make(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const child of children) if (child) element.append(child);
  return element;
}
