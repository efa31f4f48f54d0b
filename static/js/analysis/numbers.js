/** Equities and chances, as reports write them. */

/** @param {number} equity */
export const signed = (equity) => (equity < -0.0005 ? "−" : "+") + Math.abs(equity).toFixed(3);

/** @param {number} chance */
export const percent = (chance) => (chance * 100).toFixed(1);
