// Steps through the review page. It runs before the body is drawn, so that no answer flashes by.
document.documentElement.classList.add("stepping");

document.addEventListener("DOMContentLoaded", () => {
  /** Pixels for the candidates below a board's newest row. */
  const FOOTER_HEIGHT = 44;
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const slider = /** @type {HTMLInputElement} */ (byId("step"));
  const [first, last] = [Number(slider.min), Number(slider.max)];

  /** @param {Node[]} nodes */
  const copies = (nodes) => nodes.map((node) => node.cloneNode(true));

  /** @param {number} wanted Shows the game as it stood after this move. */
  function go(wanted) {
    const move = Math.min(Math.max(wanted, first), last);
    slider.valueAsNumber = move;
    for (const element of all("[data-from]")) {
      element.classList.toggle("seen", Number(element.dataset.from) <= move);
    }
    for (const element of all("[data-at]")) {
      element.classList.toggle("now", Number(element.dataset.at) === move);
    }
    byId("position").textContent = `${move} / ${last}`;
    byId("comment").replaceChildren(...copies(all(".moves > .now > :not(.left)")));
    for (const [board, footer] of all(".fitting").entries()) {
      const [left] = all(`.moves > .now .seen[data-left="${board}"]`);
      footer.replaceChildren(...copies([...(left?.childNodes ?? [])]));
    }
    // A disabled button would lose the keyboard's focus.
    for (const id of ["first", "back"]) byId(id).ariaDisabled = String(move === first);
    for (const id of ["next", "last"]) byId(id).ariaDisabled = String(move === last);
  }

  /** @param {number} wanted Also scrolls to that move's tiles, unless the reader is below the boards. */
  function step(wanted) {
    const isBelow = byId("game").getBoundingClientRect().bottom < innerHeight / 3;
    go(wanted);
    const floor = all("nav")[0].getBoundingClientRect().top;
    const newest = all(".row.now.seen");
    const solving = newest.filter((row) => !row.querySelector("i:not(.green)"));
    const rows = solving.length > 0 ? solving : newest;
    const lacking = (/** @type {HTMLElement} */ row) => row.getBoundingClientRect().bottom + FOOTER_HEIGHT - floor;
    const isInSight = (/** @type {HTMLElement} */ row) => row.getBoundingClientRect().top >= 0 && lacking(row) <= 0;
    if (isBelow || rows.length === 0 || rows.every(isInSight)) return;
    const above = byId("game").getBoundingClientRect().top;
    if (above <= 0 && rows.some(isInSight)) return;
    // As much of the boards as fits, from their top.
    scrollBy(0, Math.max(above, lacking(rows[0])));
  }

  /** @type {[id: string, key: string, move: () => number][]} */
  const controls = [
    ["first", "Home", () => first],
    ["back", "ArrowLeft", () => slider.valueAsNumber - 1],
    ["next", "ArrowRight", () => slider.valueAsNumber + 1],
    ["last", "End", () => last],
  ];
  for (const [id, key, move] of controls) {
    byId(id).addEventListener("click", () => step(move()));
    document.addEventListener("keydown", (event) => {
      if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
      if (document.querySelector("dialog[open]")) return;
      event.preventDefault();
      step(move());
    });
  }
  for (const button of all("[data-go]")) {
    const show = button.closest(".moves") ? go : step;
    button.addEventListener("click", () => show(Number(button.dataset.go)));
  }
  document.addEventListener("click", (event) => {
    if (!(event.target instanceof Element && event.target.closest("[data-reveal]"))) return;
    byId("answers").click();
    // The button has just been hidden.
    byId("comment").focus();
  });
  slider.addEventListener("input", () => step(slider.valueAsNumber));
  go(first);
  byId("fold").setAttribute("open", "");
});
