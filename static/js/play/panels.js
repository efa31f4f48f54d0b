/**
 * The panels beside the board. On a small screen there is no room for one, so they open over it.
 */
import { find } from "../site/dom.js";

const cramped = matchMedia("(max-width: 899px), (max-height: 559px)");

export class Panels extends EventTarget {
  /** @type {string | null} */
  open = null;
  #buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-panel]")]);

  constructor() {
    super();
    for (const button of this.#buttons) {
      const name = button.dataset.panel ?? null;
      button.addEventListener("click", () => (name === this.open ? this.close() : this.show(name)));
    }
    find("#close-panel").addEventListener("click", () => this.close());
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
    find("#board").addEventListener("pointerdown", () => this.close());
    const reset = () => this.show(cramped.matches ? null : "match");
    cramped.addEventListener("change", reset);
    if (location.hash === "#chat") this.show("chat");
    else reset();
  }

  /** @param {string | null} name */
  show(name) {
    this.open = name;
    find("#panels").hidden = name === null;
    for (const button of this.#buttons) {
      button.setAttribute("aria-expanded", String(button.dataset.panel === name));
      find(`#panel-${button.dataset.panel}`).hidden = button.dataset.panel !== name;
    }
    this.dispatchEvent(new Event("change"));
  }

  /** Puts away a panel that is covering the board. */
  close() {
    if (cramped.matches && this.open) this.show(null);
  }
}
