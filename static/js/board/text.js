/** Translation through Django's JavaScript catalogue, where the page has loaded one. */

/**
 * @returns {{gettext(text: string): string, ngettext(one: string, many: string, count: number): string} | undefined}
 */
const catalogue = () => /** @type {any} */ (globalThis).django;

/**
 * A right-to-left name is set apart, or it would turn round the number that follows it.
 * @param {string} text
 */
export const isolated = (text) => (/[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text);

/** @param {string} text @param {Record<string, string | number>} values */
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => isolated(String(values[name])));

/** @param {string} text @param {Record<string, string | number>} values  For each `%(name)s`. */
export const gettext = (text, values = {}) => fill(catalogue()?.gettext(text) ?? text, values);

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Record<string, string | number>} values
 */
export const ngettext = (one, many, count, values = {}) =>
  fill(catalogue()?.ngettext(one, many, count) ?? (count === 1 ? one : many), { count, ...values });
