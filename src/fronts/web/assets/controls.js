// What is real HTML on the full screen: the buttons, the text field, and sharing.

import { bytesOf, replacing } from "./input.js";
import { element } from "./link.js";

/** Keys that were typed just before a field opened may be on their way. Until they are in it, it takes no focus. */
const KEYS_SETTLE_MS = 300;
const FIELD_HEIGHT = 30;

/**
 * @typedef {{key: string, is_sign: boolean, action: string}} Button
 * @typedef {{buttons: Button[], field: Field | null, share: string | null, command: string | null}} State
 */

/**
 * @typedef {object} Field
 * @property {number} column
 * @property {number} row
 * @property {number} columns
 * @property {string} text
 * @property {number} max_chars
 * @property {boolean} is_suggestion
 */

const isTouch = matchMedia("(pointer: coarse)");
/** Only a link is for friends. A code is only copied. */
const canShare = (/** @type {string} */ text) => isTouch.matches && "share" in navigator && text.includes("://");

/**
 * Away from https there is neither sharing nor a clipboard, and the text is shown to be copied by hand.
 * @param {string} text
 * @param {HTMLElement} button
 */
async function share(text, button) {
  try {
    await (canShare(text) ? navigator.share({ text }) : navigator.clipboard.writeText(text));
    if (!canShare(text)) button.textContent = "Copied";
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    /** @type {HTMLTextAreaElement} */
    const copied = element("copied");
    copied.value = text;
    /** @type {HTMLDialogElement} */ (element("copy")).showModal();
    copied.select();
  }
}

export class Controls {
  /** @type {HTMLInputElement} */
  #input = element("field");
  /** @type {Field | null} */
  #field = null;
  /** The player has changed the field, so the page knows its text better than the server does. */
  #isEdited = false;
  #shownButtons = "";
  #focusTimer = 0;
  #lastKeyAt = 0;
  #painter;
  #press;

  /**
   * @param {import("./painter.js").Painter} painter
   * @param {(bytes: string) => void} press
   */
  constructor(painter, press) {
    this.#painter = painter;
    this.#press = press;
    // A button takes no focus, so the keyboard still plays and a phone's stays up.
    element("buttons").addEventListener("mousedown", (event) => event.preventDefault());
    this.#input.addEventListener("input", () => {
      this.#isEdited = true;
      press(replacing(this.#input.value));
    });
    this.#input.addEventListener("focus", () => this.#field?.is_suggestion && this.#input.select());
    this.#input.addEventListener("keydown", (event) => {
      // Safari has ended its composing by the time of the Enter that ends it, and says so only by this code.
      const isComposing = event.isComposing || event.keyCode === 229;
      if (isComposing || !/^(Enter|Escape|ArrowUp|ArrowDown|PageUp|PageDown)$/.test(event.key)) return;
      event.preventDefault();
      press(bytesOf(event.key));
    });
    visualViewport?.addEventListener("resize", () => this.isTyping && this.#input.scrollIntoView({ block: "nearest" }));
  }

  get isTyping() {
    return document.activeElement === this.#input;
  }

  /** Tells of a key that went straight to the server. */
  noteKey() {
    this.#lastKeyAt = performance.now();
    this.#focusWhenSettled();
  }

  /** A new session knows nothing of what was typed. */
  forgetField() {
    this.#showField(null);
  }

  /** @param {State} state */
  show(state) {
    this.#showButtons(state);
    this.#showField(state.field);
  }

  /** @param {State} state */
  #showButtons({ buttons, share: text }) {
    // A button that is replaced under a finger loses its tap.
    const wanted = JSON.stringify([buttons, text]);
    if (wanted === this.#shownButtons) return;
    this.#shownButtons = wanted;
    const made = buttons.map((button) => this.#makeButton(button));
    if (text) {
      const button = Object.assign(document.createElement("button"), { className: "share" });
      button.textContent = canShare(text) ? "Share" : "Copy";
      button.onclick = () => share(text, button);
      made.unshift(button);
    }
    const bar = element("buttons");
    bar.style.setProperty("--across", String(made.length > 4 ? Math.ceil(made.length / 2) : made.length));
    bar.style.setProperty("--abreast", made.length > 5 ? "2" : "1");
    bar.replaceChildren(...made);
  }

  /** @param {Button} button */
  #makeButton({ key, is_sign, action }) {
    const name = Object.assign(document.createElement("kbd"), { textContent: key });
    name.classList.toggle("sign", is_sign);
    name.classList.toggle("word", key.length > 1);
    const button = document.createElement("button");
    button.append(name, action);
    button.onclick = () => this.#press(bytesOf(key));
    return button;
  }

  /** @param {Field | null} field */
  #showField(field) {
    const input = this.#input;
    const isNew = !this.#field;
    this.#field = field;
    input.hidden = !field;
    if (!field) {
      this.#isEdited = false;
      return input.blur();
    }
    if (!this.#isEdited || !this.isTyping) input.value = field.text;
    if (!this.#isEdited && field.is_suggestion && this.isTyping) input.select();
    input.maxLength = field.max_chars;
    this.placeField();
    if (isNew) this.#focusWhenSettled();
  }

  placeField() {
    if (!this.#field) return;
    const { column, row, columns } = this.#field;
    const cell = this.#painter.cellWidth;
    const canvas = element("canvas");
    const top = Math.min((2 * row + 1) * cell - FIELD_HEIGHT / 2, element("stage").clientHeight - FIELD_HEIGHT);
    const place = { left: canvas.offsetLeft + column * cell, top, width: columns * cell, height: FIELD_HEIGHT };
    for (const [side, pixels] of Object.entries(place)) this.#input.style.setProperty(side, `${pixels}px`);
  }

  #focusWhenSettled() {
    clearTimeout(this.#focusTimer);
    // A suggestion can be taken with one tap, and a phone's keyboard would be in the way of that.
    if (!this.#field || (this.#field.is_suggestion && isTouch.matches)) return;
    const wait = this.#lastKeyAt + KEYS_SETTLE_MS - performance.now();
    this.#focusTimer = setTimeout(() => this.#input.focus(), wait);
  }
}
