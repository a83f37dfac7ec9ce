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

  /** @param {Element} element */
  const box = (element) => element.getBoundingClientRect();
  /** @param {Element} row How far it and the candidates below it reach behind the controls. */
  const lacking = (row) => box(row).bottom + FOOTER_HEIGHT - box(all("nav")[0]).top;
  /** @param {Element} row */
  const isInSight = (row) => box(row).top >= 0 && lacking(row) <= 0;
  /** @param {Element} board */
  const newestRow = (board) => [...board.querySelectorAll(".row.seen")].at(-1) ?? board.children[0];

  /** @param {number} wanted Keeps the reader's place, while the boards above it grow and shrink. */
  function step(wanted) {
    const [game, boards] = [byId("game"), all("#game .board")];
    const { top, bottom } = box(game);
    const read = boards.find((it) => isInSight(newestRow(it))) ?? boards.find((it) => box(it).bottom > 0);
    const readAt = read && box(read).top;
    go(wanted);
    if (!read || bottom < innerHeight / 3) return scrollBy(0, box(game).bottom - bottom);
    scrollBy(0, box(read).top - Number(readAt));
    // A board that was solved earlier has no tiles of this move, so the next that has takes its place.
    const moved = all("#game .row.now.seen");
    const onward = boards.slice(boards.indexOf(read));
    const row = moved.find((it) => onward.some((board) => board.contains(it))) ?? moved.at(-1) ?? newestRow(read);
    if (box(row).top < 0) scrollBy(0, Math.max(box(row.closest(".board") ?? row).top, lacking(row)));
    // From above the boards, as much of them as fits.
    else if (top > 0 && !moved.every(isInSight)) scrollBy(0, Math.max(top, lacking(row)));
    else scrollBy(0, Math.max(0, lacking(row)));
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
