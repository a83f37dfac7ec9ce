// Plays on from any move of the review page. The page may be a file with no server behind it, so
// this colours the guesses itself; the browser tests hold it to the referee.

/**
 * @typedef {number[]} Tiles A word, as places in the alphabet.
 *
 * @typedef {object} PractisedGame
 * @property {string[]} texts Each tile, as it is typed.
 * @property {string[]} capitals
 * @property {Tiles[]} answers
 * @property {Tiles[]} history
 * @property {number} guesses
 * @property {"normal" | "hard" | "ultra"} difficulty
 * @property {{compare: Record<string, string[]> | null, show: Record<string, string>, pegs: boolean} | null} feedback
 * @property {number[]} hues The colour of each tile, if they have their own.
 * @property {boolean} sequence
 * @property {number} score
 * @property {string | null} words The accepted words, packed.
 */

document.addEventListener("DOMContentLoaded", () => {
  const dialog = document.querySelector("#practice");
  if (!(dialog instanceof HTMLDialogElement)) return;
  const form = dialog.querySelector("form");
  let start = 0;

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if ("close" in target.dataset) dialog.close();
    if (!target.dataset.retry) return;
    start = Number(target.dataset.retry);
    for (const turn of dialog.querySelectorAll(".turn")) turn.textContent = String(start);
    dialog.showModal();
    form?.reset();
  });
  if (!form) return;

  /** @type {PractisedGame} */
  const game = JSON.parse(dialog.dataset.game ?? "");
  const { length } = game.answers[0];
  const status = /** @type {HTMLElement} */ (form.querySelector("p"));
  /** @type {Tiles[]} */
  let history = [];
  /** @type {Set<string> | undefined} */
  let accepted;

  /** @param {string} packed */
  function unpack(packed) {
    const numbers = [...packed].map((it) => it.charCodeAt(0)).map((code) => code - (code < 128 ? 63 : 192));
    const words = new Set();
    for (let at = 0, word = /** @type {Tiles} */ ([]); at < numbers.length; ) {
      const end = at + 1 + length - numbers[at];
      word = [...word.slice(0, numbers[at]), ...numbers.slice(at + 1, end)];
      words.add(String(word));
      at = end;
    }
    return words;
  }

  /** @param {string} typed Cut by the longest match. An accent that no tile has is dropped. */
  function spell(typed) {
    const plain = (/** @type {string} */ letter) =>
      game.texts.some((text) => text.includes(letter)) ? letter : letter.toLowerCase();
    const bare = (/** @type {string} */ letter) =>
      game.texts.some((text) => text.includes(letter)) ? letter : letter.normalize("NFD")[0];
    const longestFirst = [...game.texts].sort((a, b) => b.length - a.length);
    const tiles = [];
    for (let rest = [...typed.trim().normalize()].map(plain).map(bare).join(""); rest; ) {
      const text = longestFirst.find((it) => rest.startsWith(it));
      tiles.push(text ? game.texts.indexOf(text) : -1);
      rest = rest.slice(text?.length ?? 1);
    }
    return tiles;
  }

  /**
   * @param {Tiles} guess
   * @param {Tiles} answer
   */
  function colors(guess, answer) {
    const unused = answer.filter((tile, place) => tile !== guess[place]);
    const marks = guess.map((tile, place) => {
      if (tile === answer[place]) return "G";
      const yellows = game.feedback?.compare?.[game.texts[tile]];
      if (yellows) return yellows.includes(game.texts[answer[place]]) ? "Y" : ".";
      return unused.includes(tile) && unused.splice(unused.indexOf(tile), 1) ? "Y" : ".";
    });
    const shown = game.feedback?.show[marks.join("")] ?? marks;
    return [...shown].map((mark) => ["gray", "yellow", "green"][".YG".indexOf(mark)]);
  }

  /** @param {Tiles} answer The turn that solved its board, or 0. */
  const solvedAt = (answer) => history.findIndex((word) => String(word) === String(answer)) + 1;
  const unsolved = () => game.answers.filter((answer) => !solvedAt(answer));
  const open = () => unsolved().slice(0, game.sequence ? 1 : undefined);
  const isOver = () => unsolved().length === 0 || history.length === game.guesses;

  /**
   * Whether the difficulty lets `guess` follow the rows of one board.
   * @param {Tiles} guess
   * @param {Tiles} answer
   */
  function satisfies(guess, answer) {
    return history.every((row) => {
      const shown = colors(row, answer);
      if (game.difficulty === "ultra" || game.feedback) return String(colors(row, guess)) === String(shown);
      const found = row.filter((_, place) => shown[place] !== "gray");
      const copies = (/** @type {Tiles} */ word, /** @type {number} */ tile) => word.filter((it) => it === tile).length;
      const keepsGreens = row.every((tile, place) => shown[place] !== "green" || guess[place] === tile);
      return keepsGreens && found.every((tile) => copies(guess, tile) >= copies(found, tile));
    });
  }

  /** @param {Tiles} guess */
  function refusal(guess) {
    if (guess.length !== length) return guess.length < length ? "Too short" : "Too long";
    if (game.words) accepted ??= unpack(game.words);
    if (guess.includes(-1) || accepted?.has(String(guess)) === false) return "Not a valid word";
    if (game.difficulty === "normal" || open().some((answer) => satisfies(guess, answer))) return undefined;
    if (game.feedback) return "That cannot be the answer";
    return game.difficulty === "hard" ? "Hard mode: use every letter found" : "Ultra mode: that cannot be the answer";
  }

  /**
   * @param {string} tag
   * @param {string} className
   * @param {(Node | string)[]} children
   */
  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), className ? { className } : {});
    made.append(...children);
    return made;
  }

  /**
   * @param {Tiles} word
   * @param {string[]} shown
   */
  function rowOf(word, shown) {
    const hasPegs = game.feedback?.pegs;
    const tiles = word.map((tile, at) => {
      const text = element("b", "", game.capitals[tile]);
      if (game.feedback && !hasPegs) text.dataset.name = shown[at];
      const made = element("i", hasPegs ? "plain" : shown[at], text);
      if (tile in game.hues) made.dataset.hue = String(game.hues[tile]);
      return made;
    });
    const pegs = element("span", "pegs", ...shown.map((color) => element("span", `peg ${color}`)));
    Object.assign(pegs, { role: "img", ariaLabel: shown.join(", ") });
    return element("div", "row seen", ...tiles, ...(hasPegs ? [pegs] : []));
  }

  /**
   * @param {Tiles} answer
   * @param {number} index
   */
  function board(answer, index) {
    const turn = solvedAt(answer);
    const heading = element("p", "heading", game.answers.length > 1 ? `Board ${index + 1} ` : "");
    if (turn || isOver()) heading.append(element("b", "", answer.map((tile) => game.capitals[tile]).join("")));
    if (turn) heading.append(element("span", "tick", `✓${turn}`));
    // A board that was solved before the practice needs no rows.
    const isShown = turn ? turn >= start : isOver() || open().includes(answer);
    const rows = history.slice(0, isShown ? turn || undefined : 0).map((word) => rowOf(word, colors(word, answer)));
    return element("div", "board seen", heading, ...rows);
  }

  function outcome() {
    const left = game.guesses - history.length;
    if (!isOver()) return `Guess ${history.length + 1} of ${game.guesses}: ${left} left.`;
    const score = game.answers.reduce((sum, answer) => sum + (solvedAt(answer) || game.guesses + 1), 0);
    const result = unsolved().length > 0 ? "Out of guesses." : `Solved in ${history.length}.`;
    const scores = game.answers.length > 1 ? ` Score ${score}, against ${game.score}.` : "";
    return `${result} The game itself had ${game.history.length} guesses.${scores}`;
  }

  const draw = () => {
    dialog.querySelector(".boards")?.replaceChildren(...game.answers.map(board));
    status.textContent = outcome();
    status.className = "";
    form.guess.value = "";
    form.guess.focus();
  };

  form.addEventListener("reset", () => {
    history = game.history.slice(0, start - 1);
    draw();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (isOver()) return;
    const guess = spell(form.guess.value);
    const why = refusal(guess);
    if (why) {
      status.textContent = why;
      status.className = "bad";
      return;
    }
    history.push(guess);
    draw();
  });
});
