/** Equities and chances, as reports write them. */

/**
 * With the reader's decimal mark.
 * @param {number} value
 * @param {number} digits
 */
export const fixed = (value, digits) =>
  value.toLocaleString(document.documentElement.lang, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    useGrouping: false,
  });

/** @param {number} equity */
export const signed = (equity) => (equity < -0.0005 ? "−" : "+") + fixed(Math.abs(equity), 3);

/** @param {number} chance */
export const percent = (chance) => fixed(chance * 100, 1);
