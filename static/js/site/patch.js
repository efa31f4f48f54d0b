/** Puts a fresh rendering in a region's place, keeping what the reader did to the old one. */
/** @import { Field } from "./fields.js" */
import { fieldsIn, meaningOf, roleOf } from "./fields.js";

/**
 * Keeps what was typed or chosen, open folds, scrolling and focus.
 * @param {HTMLElement} region
 * @param {HTMLElement} fresh
 */
export function patch(region, fresh) {
  const focus = document.activeElement;
  const kept = [region, ...region.querySelectorAll("[id]")].map((element) => ({
    id: element.id,
    left: element.scrollLeft,
    top: element.scrollTop,
    focused: element === focus,
  }));
  const open = new Set(foldsIn(region).filter((fold) => fold.open).map(nameOfFold));
  for (const fold of foldsIn(fresh)) fold.open ||= open.has(nameOfFold(fold));

  const twins = twinsOf(fieldsIn(region).filter((field) => field === focus || isChanged(field)), fresh);
  for (const [field, twin] of twins) if (isChanged(field)) copyValue(field, twin);
  const twin = twins.get(/** @type {Field} */ (focus));
  if (!(focus && twin && patchAround(pathTo(focus, region), pathTo(twin, fresh)))) {
    region.replaceWith(fresh);
    twin?.focus({ preventScroll: true });
  }

  for (const { id, left, top, focused } of kept) {
    const element = document.getElementById(id);
    if (left || top) element?.scrollTo(left, top);
    if (focused) element?.focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} root */
const foldsIn = (root) => [...root.querySelectorAll("details")];

/** @param {HTMLDetailsElement} fold */
function nameOfFold(fold) {
  const action = fold.querySelector("form")?.getAttribute("action");
  return fold.id || `${fold.querySelector("summary")?.textContent} ${action}`;
}

/**
 * Whether a field holds something that the server did not put there. A form's key counts, so that
 * the form is still known if it is sent again.
 * @param {Field} field
 */
function isChanged(field) {
  if (field instanceof HTMLButtonElement) return false;
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options];
    const usual = field.multiple || options.some((option) => option.defaultSelected) ? null : options[0];
    return options.some((option) => option.selected !== (option.defaultSelected || option === usual));
  }
  if (field instanceof HTMLInputElement && field.checked !== field.defaultChecked) return true;
  const typed = !field.matches("[type=radio], [type=checkbox]") && field.value !== field.defaultValue;
  return typed || field.name === "form_key";
}

/**
 * Each field's counterpart in the fresh rendering. Rows come and go, so position plays no part.
 * @param {Field[]} fields
 * @param {HTMLElement} fresh
 */
function twinsOf(fields, fresh) {
  /** @type {Map<string, Field[]>} */
  const byRole = new Map();
  for (const field of fieldsIn(fresh)) byRole.set(roleOf(field), [...(byRole.get(roleOf(field)) ?? []), field]);
  /** @type {Map<Field, Field>} */
  const twins = new Map();
  for (const field of fields) {
    const alike = byRole.get(roleOf(field)) ?? [];
    const twin = alike.length > 1 ? alike.find((each) => meaningOf(each) === meaningOf(field)) : alike[0];
    if (twin) twins.set(field, twin);
  }
  return twins;
}

/** @param {Field} from @param {Field} to */
function copyValue(from, to) {
  if (from instanceof HTMLSelectElement && to instanceof HTMLSelectElement) {
    const chosen = [...from.selectedOptions].map((option) => option.value);
    for (const option of to.options) option.selected = chosen.includes(option.value);
  } else if (from instanceof HTMLInputElement && to instanceof HTMLInputElement) {
    to.checked = from.checked;
    if (from.files) to.files = from.files;
    else to.value = from.value;
  } else to.value = from.value;
}

/** @param {Element} element @param {Element} root @returns {Element[]} */
const pathTo = (element, root) =>
  element === root ? [root] : [...pathTo(/** @type {Element} */ (element.parentElement), root), element];

/**
 * Replaces everything but the focused field and its ancestors. Taken out of the page even for a
 * moment, it would lose its caret, its open list and a phone's keyboard. Says whether that was possible.
 * @param {Element[]} path
 * @param {Element[]} freshPath
 */
function patchAround(path, freshPath) {
  const shape = (/** @type {Element[]} */ elements) => elements.map(({ tagName }) => tagName).join();
  const [field, twin] = [path[path.length - 1], freshPath[freshPath.length - 1]];
  if (shape(path) !== shape(freshPath) || field.innerHTML !== twin.innerHTML) return false;
  path.forEach((element, depth) => {
    const model = freshPath[depth];
    for (const name of element.getAttributeNames()) if (!model.hasAttribute(name)) element.removeAttribute(name);
    for (const { name, value } of model.attributes)
      if (element.getAttribute(name) !== value) element.setAttribute(name, value);
    const child = path[depth + 1];
    if (!child) return;
    for (const node of [...element.childNodes]) if (node !== child) node.remove();
    const nodes = [...model.childNodes];
    const place = nodes.indexOf(freshPath[depth + 1]);
    child.before(...nodes.slice(0, place));
    child.after(...nodes.slice(place + 1));
  });
  return true;
}
