// Uses the page as its reader would, and leaves the verdict in this document's title.
"use strict";

function use(frame) {
  const page = frame.document;
  const expect = (holds, what) => {
    if (!holds) throw new Error(what);
  };
  const text = () => page.body.innerText.replace(/\s/g, "").toUpperCase();
  const press = (key) => page.body.dispatchEvent(new frame.KeyboardEvent("keydown", { key, bubbles: true }));
  const click = (selector) => page.querySelector(selector).click();
  const position = () => page.querySelector("#position").textContent;
  const shown = (selector) => [...page.querySelectorAll(selector)].filter((it) => it.getBoundingClientRect().width > 0);
  const fill = (element) => frame.getComputedStyle(element).backgroundColor;
  const fitsThePhone = () => page.documentElement.scrollWidth <= page.documentElement.clientWidth;
  /** For each board, the colour on top of a key's block. */
  const blocks = (letter) => {
    const key = [...page.querySelectorAll(".key")].find((it) => it.textContent === letter);
    return [...key.querySelectorAll("span")].map((block) => {
      return [...block.querySelectorAll(".seen")].at(-1)?.classList[0] ?? "untried";
    });
  };

  expect(position() === "0 / 5", "it starts before the first move");
  expect(!/PLANT|CANDY/.test(text()), "it starts with the answers hidden");
  expect(text().includes("<SCRIPT>") && !frame.pwned, "the player's name is text");
  expect(blocks("A").join() === "untried,untried", "the keys start untried");

  press("ArrowRight");
  expect(text().includes("SLATE") && !text().includes("CRONY"), "the right arrow shows one move");
  expect(blocks("A").join() === "green,yellow", "a key has a block for each board");
  expect(shown(".series line").length === 2, "the chart has a line for each board");
  expect(shown(".moves > li").length === 1, "the review has the move");

  click("#next");
  expect(position() === "2 / 5" && !/PLANT|CANDY/.test(text()), "candidates give no answer away");
  click("#answers");
  expect(/PLANT/.test(text()) && /CANDY/.test(text()), "the switch shows the answers");

  const green = page.querySelector(".row.seen .green");
  expect(fill(green) === "rgb(47, 148, 73)", "a green tile is green");
  click("#contrast");
  expect(fill(green) === "rgb(245, 121, 58)", "high contrast makes it orange");

  press("End");
  press("ArrowRight");
  expect(position() === "5 / 5" && text().includes("WERECERTAIN"), "End shows the whole review");
  click("#back");
  press("ArrowLeft");
  expect(position() === "3 / 5", "the button and the arrow go back");
  click('[data-go="1"]');
  expect(position() === "1 / 5", "a move in the review leads to its turn");

  click("#last");
  click("summary");
  expect(text().includes("ANSWERSPLANTCANDY"), "the replay's text opens");
  expect(fitsThePhone(), "nothing is wider than a phone");
  expect(frame.performance.getEntriesByType("resource").length === 0, "nothing is fetched");
}

window.addEventListener("load", () => {
  try {
    use(window.frames[0]);
    document.title = "passed";
  } catch (error) {
    document.title = `failed: ${error.message}`;
  }
});
