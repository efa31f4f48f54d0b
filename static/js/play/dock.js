/** Draws a prompt: the line of status, and the buttons or the card. */
/** @import { Choice, Prompt } from "./prompts.js" */
import { find, make, setText } from "../site/dom.js";

/** Milliseconds for which a guarded button ignores presses. */
const GUARD = 450;
const HARMLESS = ["undo", "tutor:hint"];

export class Dock {
  #root = find("#dock");
  #status = find("#status");
  #buttons = find(".dock-buttons", this.#root);
  /** @type {Prompt | null} */
  #prompt = null;
  #shape = "";
  #guard = 0;

  /** The choices that can be made now. */
  get choices() {
    return (this.#prompt?.choices ?? []).filter((choice) => !choice.disabled);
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
    this.#root.toggleAttribute("data-aside", Boolean(prompt.aside));
    // Buttons that stay are kept, and with them the keyboard's focus.
    const shape = [prompt.title, ...choices.map((choice) => choice.command)].join();
    if (shape !== this.#shape) {
      this.#shape = shape;
      const focused = this.#buttons.contains(document.activeElement);
      this.#buttons.replaceChildren(...choices.map(button));
      if (focused) this.focus();
      clearTimeout(this.#guard);
      this.#guard = setTimeout(
        () =>
          this.#buttons.querySelectorAll("button").forEach((each) => each.removeAttribute("aria-disabled")),
        GUARD,
      );
    }
    this.#buttons
      .querySelectorAll("button")
      .forEach((each, index) => (each.disabled = Boolean(choices[index].disabled)));
  }

  /** Brings the keyboard here, so that Tab leads to the buttons. */
  focus() {
    this.#root.focus({ preventScroll: true });
  }
}

/**
 * A choice that is not the usual one may appear under a falling thumb, so it is deaf at first.
 * @param {Choice} choice
 */
function button({ command, label, tone, usual }) {
  const made = Object.assign(make(`button.button.${tone ?? ""}`, label), { type: "button" });
  made.dataset.command = command;
  if (!usual && !HARMLESS.includes(command)) made.setAttribute("aria-disabled", "true");
  return made;
}
