/** Draws a prompt: the line of status, and the buttons or the card. */
/** @import { Choice, Prompt } from "./prompts.js" */
import { element, find, setText } from "./dom.js";

/** Milliseconds for which a guarded prompt ignores presses. */
const GUARD = 450;

export class Dock {
  #root = find("#dock");
  #status = find("#status");
  #buttons = find(".dock-buttons", this.#root);
  /** @type {Prompt | null} */
  #prompt = null;
  #shape = "";
  #guard = 0;

  /** The choices that can be made at this instant. */
  get choices() {
    return this.#guard ? [] : (this.#prompt?.choices ?? []).filter((choice) => !choice.disabled);
  }

  /** @param {Prompt} prompt */
  show(prompt) {
    this.#prompt = prompt;
    const choices = prompt.choices ?? [];
    setText(this.#status, prompt.status);
    this.#status.classList.toggle("mine", Boolean(prompt.mine));
    setText(find(".dock-title", this.#root), prompt.title ?? "");
    setText(find(".dock-detail", this.#root), prompt.detail ?? "");
    this.#root.dataset.kind = prompt.kind;
    if (prompt.beside) this.#root.dataset.beside = prompt.beside;
    else delete this.#root.dataset.beside;
    // Buttons that stay are kept, and with them the keyboard's focus.
    const shape = [prompt.title, ...choices.map((choice) => choice.command)].join();
    if (shape !== this.#shape) {
      this.#shape = shape;
      const focused = this.#buttons.contains(document.activeElement);
      this.#buttons.replaceChildren(...choices.map(button));
      if (focused) this.#root.focus({ preventScroll: true });
      clearTimeout(this.#guard);
      this.#guard = prompt.guarded ? setTimeout(() => this.#arm(), GUARD) : 0;
    }
    this.#enable();
  }

  /** Brings the keyboard here from the menu that asked a question. */
  focus() {
    this.#root.focus({ preventScroll: true });
  }

  #arm() {
    this.#guard = 0;
    this.#enable();
  }

  #enable() {
    const open = this.choices.map((choice) => choice.command);
    for (const each of this.#buttons.querySelectorAll("button")) each.disabled = !open.includes(each.dataset.command ?? "");
  }
}

/** @param {Choice} choice */
function button({ command, label, tone }) {
  const made = element("button", { type: "button", className: `button ${tone ?? ""}` }, label);
  made.dataset.command = command;
  return made;
}
