// The one dialog of the game's page, and the settings in it.

import { request } from "./api.js";
import { alertIn, all, fill, one } from "./dom.js";

export const dialog = /** @type {HTMLDialogElement} */ (one("dialog"));

// A selection that is dragged out of the dialog ends with a click on the backdrop too.
let isPressOutside = false;
dialog.addEventListener("pointerdown", (event) => {
  isPressOutside = event.target === dialog;
});
dialog.addEventListener("click", (event) => {
  if (isPressOutside && event.target === dialog) dialog.close();
});

/** @param {string} markup */
export function show(markup) {
  dialog.close();
  fill(one("#dialog"), markup);
  dialog.showModal();
  if (!dialog.querySelector("[autofocus]")) one("#dialog").focus();
  one("#dialog").scrollTop = 0;
}

/**
 * @param {string} game The id of the one on the screen.
 * @param {(name: string, form: HTMLFormElement) => void} onChange Called once a change has been stored.
 */
export async function showSettings(game, onChange) {
  show(await request(`/api/dialogs/settings?game=${game}`));
  const form = /** @type {HTMLFormElement} */ (one("#settings"));
  form.addEventListener("submit", (event) => event.preventDefault());
  let saving = Promise.resolve();
  let showStored = markFields(form);
  form.addEventListener("change", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    // In order, so that the last change is the one that stays.
    saving = saving.then(async () => {
      try {
        onChange(await store(form, field), form);
        showStored = markFields(form);
        alertIn(dialog);
      } catch (error) {
        showStored();
        alertIn(dialog, error);
      }
    });
  });
}

/** @param {HTMLFormElement} form Gives a function that puts its switches and choices back as they are now. */
function markFields(form) {
  const fields = /** @type {HTMLInputElement[]} */ (all("select, [role=switch]", form));
  const states = fields.map(({ value, checked }) => ({ value, checked }));
  return () => fields.map((field, index) => Object.assign(field, states[index]));
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} field
 * @returns {Promise<string>} The setting that changed.
 */
async function store(form, field) {
  if (field.name === "contrast") {
    if (field.checked) localStorage.setItem("theme", form.theme.value);
    form.theme.value = field.checked ? "high-contrast" : (localStorage.getItem("theme") ?? "");
    if (!form.theme.value) form.theme.value = "classic";
    return store(form, form.theme);
  }
  const switched = field.name === "mode" ? ["random", "daily"][Number(field.checked)] : field.checked;
  await request("/api/settings", { [field.name]: field.type === "checkbox" ? switched : field.value });
  if (field.name === "theme") {
    form.contrast.checked = field.value === "high-contrast";
    document.adoptedStyleSheets = [await new CSSStyleSheet().replace(await request("/theme.css"))];
    document.querySelector("#theme")?.remove();
  }
  return field.name;
}
