// Text from an input method, which needs a field to compose it in. The field mirrors the draft.

import { one } from "./dom.js";

export const field = /** @type {HTMLInputElement} */ (one("#typing"));

const keyboard = () => /** @type {HTMLElement | null} */ (document.querySelector(".keyboard"));

/** The field's text, with each Korean syllable as the tiles that spell it. */
export function typed() {
  /** @type {Record<string, string>} */
  const jamo = JSON.parse(keyboard()?.dataset.jamo ?? "{}");
  const characters = [...field.value.trim().toLowerCase().normalize("NFD")];
  const spelled = characters.map((character) => jamo[character] ?? character);
  return spelled.join("").normalize();
}

/** @param {string} draft Setting the field ends a composition, so it is left alone while it agrees. */
export function mirror(draft) {
  if (typed() !== draft) field.value = draft;
}

/** Gives the focus to whatever takes typing: the field, if the alphabet goes beyond ASCII. */
export function focusTyping() {
  field.hidden = !keyboard()?.matches(".composed");
  (field.hidden ? one("#game") : field).focus({ preventScroll: true });
}

/** Brings up a phone's own keyboard, or puts it away. */
export function toggleSystemKeyboard() {
  field.blur();
  field.inputMode = field.inputMode === "none" ? "text" : "none";
  field.focus({ preventScroll: true });
}
