// Helpers for the document, and the menu and copy buttons that every page has.

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * An element that the markup is known to have.
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export const one = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));

/**
 * The element at or above the target of an event that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const hit = (event, selector) => (event.target instanceof Element ? event.target.closest(selector) : null);

// A `details` element does not close by itself, as a menu should.
const closeMenu = () => document.querySelector(".menu")?.removeAttribute("open");
document.addEventListener("pointerdown", (event) => hit(event, ".menu") || closeMenu());
document.addEventListener("focusin", (event) => hit(event, ".menu") || closeMenu());
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenu());

document.addEventListener("click", (event) => {
  const button = hit(event, "[data-do=copy]");
  if (button) copyBeside(button);
});

/**
 * Shows the server's markup. The policy forbids `style` attributes, so those come as `data-css`.
 * @param {HTMLElement} parent
 * @param {string} markup
 */
export function fill(parent, markup) {
  parent.innerHTML = markup;
  for (const element of all("[data-css]", parent)) element.style.cssText = element.dataset.css ?? "";
}

/**
 * Makes an element like `model`, and leaves alone whatever is so already. The browser then draws only the rest again.
 * @param {Element} element
 * @param {Element} model It is taken apart.
 */
function match(element, model) {
  for (const name of element.getAttributeNames()) if (!model.hasAttribute(name)) element.removeAttribute(name);
  for (const name of model.getAttributeNames()) {
    const value = String(model.getAttribute(name));
    if (element.getAttribute(name) === value) continue;
    if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
    else element.setAttribute(name, value);
  }
  const [children, wanted] = [[...element.childNodes], [...model.childNodes]];
  for (const [index, child] of children.entries()) {
    const next = wanted[index];
    if (!next) child.remove();
    else if (child.isEqualNode(next)) continue;
    else if (child instanceof Element && next instanceof Element && child.tagName === next.tagName) match(child, next);
    else child.replaceWith(next);
  }
  element.append(...wanted.slice(children.length));
}

/**
 * As `fill`, for markup that is mostly there already.
 * @param {HTMLElement} parent
 * @param {string} markup
 */
export function patch(parent, markup) {
  const model = /** @type {HTMLElement} */ (parent.cloneNode());
  fill(model, markup);
  match(parent, model);
}

/**
 * Says what went wrong in the alert below `root`, or with no error clears it.
 * @param {ParentNode} root
 * @param {unknown} [error]
 */
export function alertIn(root, error) {
  const alert = root.querySelector("[role=alert]");
  if (alert) alert.textContent = error instanceof Error ? error.message : "";
}

/**
 * Copies the text beside a button. Over plain HTTP there is no clipboard API, only the old command.
 * @param {HTMLElement} button
 */
export async function copyBeside(button) {
  const box = /** @type {HTMLTextAreaElement} */ (button.previousElementSibling);
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    box.focus();
    box.setSelectionRange(0, box.value.length);
    isCopied = document.execCommand("copy");
    if (isCopied) button.focus();
  }
  button.textContent = isCopied ? "Copied" : "Copy the selected text";
}

/**
 * State that outlives a reload of this tab, and the function that changes it.
 * @template {object} T
 * @param {string} name
 * @param {T} state What it starts as.
 * @returns {[T, (changes: Partial<T>) => void]}
 */
export function remembered(name, state) {
  const key = location.pathname + name;
  Object.assign(state, JSON.parse(sessionStorage.getItem(key) ?? "{}"));
  return [state, (changes) => sessionStorage.setItem(key, JSON.stringify(Object.assign(state, changes)))];
}
