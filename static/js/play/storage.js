/**
 * What this browser remembers of its recent matches. It works, for one visit, where storage is
 * refused.
 */

/** One entry for each match; the oldest make way. */
const KEPT = 200;

/** @template T */
export class Shelf {
  #prefix;
  #key;
  /** @type {T | null} */
  #fallback = null;

  /** @param {string} subject @param {string} match */
  constructor(subject, match) {
    this.#prefix = `bgsite.${subject}.`;
    this.#key = this.#prefix + match;
  }

  /** @returns {T | null} */
  read() {
    try {
      return JSON.parse(localStorage.getItem(this.#key) ?? "null")?.value ?? this.#fallback;
    } catch {
      return this.#fallback;
    }
  }

  /** @param {T} value */
  write(value) {
    this.#fallback = value;
    try {
      if (localStorage.getItem(this.#key) === null) this.#makeRoom();
      localStorage.setItem(this.#key, JSON.stringify({ value, at: Date.now() }));
    } catch {
      // The fallback has it.
    }
  }

  #makeRoom() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    if (keys.length < KEPT) return;
    const dated = keys
      .map((key) => ({ key, at: JSON.parse(localStorage[key]).at }))
      .sort((a, b) => b.at - a.at);
    for (const { key } of dated.slice(KEPT - 1)) localStorage.removeItem(key);
  }
}
