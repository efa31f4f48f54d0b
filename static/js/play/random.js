/** Random bytes that nobody can foresee, in hexadecimal. @param {number} count */
export const randomHex = (count) =>
  Array.from(crypto.getRandomValues(new Uint8Array(count)), (byte) => byte.toString(16).padStart(2, "0")).join("");
