// The forms of every page but the game's.
//
// A form with `data-upload` sends its files or its text, with its fields in the query, and one with `data-post` its fields as JSON.
// The answer goes into `data-into`, or the browser goes to `data-then`, or the page is read again.

import { request } from "./api.js";
import { alertIn, fill, hit, one } from "./dom.js";

/** Only the answer to the latest upload is shown. */
let submissions = 0;

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { upload, post, into, then, confirm: question } = form.dataset;
  if ("follow" in form.dataset) return follow(event, form.link.value.trim());
  const path = upload ?? post;
  if (!path) return;
  event.preventDefault();
  if ((post && form.ariaBusy === "true") || (question && !confirm(question))) return;
  form.ariaBusy = "true";
  const number = ++submissions;
  try {
    form.querySelector("[name=nonce]")?.setAttribute("value", nonce());
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    const answer = await (upload ? send(form, path, fields) : request(path, fields));
    if (upload && number !== submissions) return;
    if (fields.nonce) localStorage.removeItem("nonce");
    alertIn(form);
    if (into) {
      fill(one(into), upload ? answer : JSON.parse(answer).html);
      one(into).firstElementChild?.scrollIntoView({ block: "nearest" });
      if (upload) history.replaceState({ ...history.state, into, answer }, "");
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
  else if (!hit(event, "select, [type=date], [type=checkbox]")) fileField(form).value = "";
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

// After Back the browser restores the fields, but not the answer to them.
if (history.state?.into) fill(one(history.state.into), history.state.answer);

/** @param {HTMLFormElement} form */
const fileField = (form) => /** @type {HTMLInputElement} */ (one("[type=file]", form));

/** @param {HTMLFormElement} form */
function contents(form) {
  const files = [...(fileField(form).files ?? [])];
  return new Blob(files.length > 0 ? files : [form.querySelector("textarea")?.value ?? ""]);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} path
 * @param {Record<string, string>} fields
 */
function send(form, path, fields) {
  const body = contents(form);
  if (body.size > Number(form.dataset.limit)) throw new Error(form.dataset.tooLarge);
  const files = [...(fileField(form).files ?? [])].map((file) => `${file.size} ${file.name}/`).join("");
  return request(`${path}?${new URLSearchParams({ ...fields, files })}`, body);
}

/** The same for each try at joining, so that one whose reply was lost does not cost the name. */
function nonce() {
  const made = localStorage.getItem("nonce") ?? crypto.getRandomValues(new Uint8Array(20)).join("-");
  localStorage.setItem("nonce", made);
  return made;
}

/**
 * @param {Event} event
 * @param {string} text A link to this server at any of its addresses, or a bare key.
 */
function follow(event, text) {
  event.preventDefault();
  const link = /^https?:\/\/[^/]+\/+(\S*)$/.exec(text);
  location.assign(`${location.origin}/${link ? link[1] : `?key=${encodeURIComponent(text)}`}`);
}
