// Steps through the review page. It runs before the body is drawn, so that no answer flashes by.
document.documentElement.classList.add("stepping");

document.addEventListener("DOMContentLoaded", () => {
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const slider = /** @type {HTMLInputElement} */ (byId("step"));
  const [first, last] = [Number(slider.min), Number(slider.max)];

  /** @param {number} wanted Shows the game as it stood after this move. */
  function go(wanted) {
    const step = Math.min(Math.max(wanted, first), last);
    slider.valueAsNumber = step;
    for (const element of all("[data-from]")) {
      element.classList.toggle("seen", Number(element.dataset.from) <= step);
    }
    for (const element of all("[data-at]")) {
      element.classList.toggle("now", Number(element.dataset.at) === step);
    }
    byId("position").textContent = `${step} / ${last}`;
    byId("comment").replaceChildren(...all(".moves > .now > *").map((it) => it.cloneNode(true)));
    // A disabled button would lose the keyboard's focus.
    for (const id of ["first", "back"]) byId(id).ariaDisabled = String(step === first);
    for (const id of ["next", "last"]) byId(id).ariaDisabled = String(step === last);
  }

  /** @type {[id: string, key: string, step: () => number][]} */
  const controls = [
    ["first", "Home", () => first],
    ["back", "ArrowLeft", () => slider.valueAsNumber - 1],
    ["next", "ArrowRight", () => slider.valueAsNumber + 1],
    ["last", "End", () => last],
  ];
  for (const [id, key, step] of controls) {
    byId(id).addEventListener("click", () => go(step()));
    document.addEventListener("keydown", (event) => {
      if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(step());
    });
  }
  for (const button of all("[data-go]")) {
    button.addEventListener("click", () => go(Number(button.dataset.go)));
  }
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  go(first);
});
