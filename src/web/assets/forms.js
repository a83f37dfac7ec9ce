// The forms of every page but the game's.
//
// A form with `data-upload` sends its file or its text, with its fields in the query, and one with `data-post` its fields as JSON.
// The answer goes into `data-into`, or the browser goes to `data-then`, or the page is read again.

import { request } from "./api.js";
import { alertIn, fill, hit, one } from "./dom.js";

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { upload, post, into, then, confirm: question } = form.dataset;
  const path = upload ?? post;
  if (!path) return;
  event.preventDefault();
  if (form.ariaBusy === "true" || (question && !confirm(question))) return;
  form.ariaBusy = "true";
  try {
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    const answer = await (upload
      ? request(`${path}?${new URLSearchParams(fields)}`, contents(form))
      : request(path, fields));
    alertIn(form);
    if (into) {
      fill(one(into), upload ? answer : JSON.parse(answer).html);
      one(into).firstElementChild?.scrollIntoView({ block: "nearest" });
    } else if (then) location.assign(then);
    else location.reload();
  } catch (error) {
    alertIn(form, error);
  }
  form.ariaBusy = "false";
});

// Whichever was given last, the text or a file, is the one that is sent.
document.addEventListener("input", (event) => {
  const form = /** @type {HTMLFormElement | null} */ (hit(event, "[data-upload]"));
  if (!form) return;
  if (hit(event, "[type=file]")) form.requestSubmit();
  else if (!hit(event, "select")) fileField(form).value = "";
  else if (contents(form).size > 0) form.requestSubmit();
});

// A file may be dropped anywhere on the page.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  document.addEventListener(type, (event) => {
    const form = /** @type {HTMLFormElement | null} */ (document.querySelector("[data-upload]"));
    if (!form || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (type === "dragover") return;
    fileField(form).files = event.dataTransfer.files;
    form.requestSubmit();
  });
}

// After Back the browser restores the pasted text, but not the answer to it.
window.addEventListener("pageshow", (event) => {
  const form = /** @type {HTMLFormElement | null} */ (document.querySelector("[data-upload]"));
  if (form && !event.persisted) setTimeout(() => contents(form).size > 0 && form.requestSubmit());
});

/** @param {HTMLFormElement} form */
const fileField = (form) => /** @type {HTMLInputElement} */ (one("[type=file]", form));

/** @param {HTMLFormElement} form */
function contents(form) {
  return fileField(form).files?.[0] ?? new Blob([/** @type {HTMLTextAreaElement} */ (one("textarea", form)).value]);
}
