/** Brings a region up to date with a fresh rendering, keeping what the reader did to it. */
/** @import { Field } from "./fields.js" */
import { Idiomorph } from "../../vendor/idiomorph/idiomorph.esm.js";
import { fieldsIn, meaningOf, roleOf } from "./fields.js";

const LENT_ID = "patched-field-";
/** A field stays in here even if one rendering happens to agree with the reader. */
const changed = new WeakSet();

/**
 * Keeps what was typed or chosen, open folds, scrolling and focus.
 * @param {HTMLElement} region
 * @param {HTMLElement} fresh
 */
export function patch(region, fresh) {
  const open = new Set(foldsIn(region).filter((fold) => fold.open).map(nameOfFold));
  for (const fold of foldsIn(fresh)) fold.open ||= open.has(nameOfFold(fold));

  const paired = pairFields(fieldsIn(region), fieldsIn(fresh));
  for (const field of paired.filter(isChanged)) changed.add(field);
  const choices = [...region.querySelectorAll("select")]
    .filter((select) => changed.has(select))
    .map((select) => ({ select, values: [...select.selectedOptions].map((option) => option.value) }));

  Idiomorph.morph(region, fresh, {
    callbacks: {
      beforeNodeMorphed: (old, next) => !isKept(old, next),
      // `aria-disabled` belongs to taps.js, which removes it when the time is up.
      beforeAttributeUpdated: (name, element) =>
        name !== "aria-disabled" && !(changed.has(element) && ["value", "checked"].includes(name)),
    },
  });
  for (const field of fieldsIn(document, `[id^=${LENT_ID}]`)) field.removeAttribute("id");

  // Options are morphed by their position, so a choice has to be found again by its value.
  for (const { select, values } of choices)
    for (const option of select.options) option.selected = values.includes(option.value);
}

/**
 * An element with `data-keep` and an id belongs to a script for as long as the server sends it.
 * @param {Node} old
 * @param {Node} fresh
 */
const isKept = (old, fresh) =>
  old instanceof HTMLElement && fresh instanceof HTMLElement && "keep" in old.dataset && old.id === fresh.id;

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
 * Idiomorph pairs elements by id, and otherwise by position, which would hand one row's focus and
 * text to the next when rows come and go. So each old field gets the id of its fresh counterpart,
 * or one that matches nothing. Returns the old fields that have a counterpart.
 * @param {Field[]} old
 * @param {Field[]} fresh
 */
function pairFields(old, fresh) {
  const shared = new Set([old, fresh].flatMap(repeatedRoles));
  /** @param {Field} field */
  const keyOf = (field) => (shared.has(roleOf(field)) ? meaningOf(field) : roleOf(field));
  const unpaired = new Map(fresh.map((field) => [keyOf(field), field]));
  const paired = [];
  for (const [index, key] of old.map(keyOf).entries()) {
    const [field, twin] = [old[index], unpaired.get(key)];
    field.id = twin?.id || `${LENT_ID}${index}`;
    if (!twin) continue;
    twin.id = field.id;
    unpaired.delete(key);
    paired.push(field);
  }
  return paired;
}

/** @param {Field[]} fields */
function repeatedRoles(fields) {
  const seen = new Set();
  return fields.map(roleOf).filter((role) => seen.has(role) || !seen.add(role));
}
