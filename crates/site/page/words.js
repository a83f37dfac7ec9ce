// Puts the word lists back into the engine. `../words.js` takes them out, and says why.

/**
 * @typedef {object} Words
 * @property {string} dictionary Every word in order, each as a capital and its own ending. The capital tells how many
 *   letters it shares with the word before: "A" is none.
 * @property {[number, number, string][]} runs Where words of one length stand in the engine, that length, and each
 *   one's step from the last among the dictionary's words of that length, as a character after `NO_STEP`.
 */

export const NONE_SHARED = "A".charCodeAt(0);
export const NO_STEP = "#".charCodeAt(0);

/** @param {string[]} words */
export function byLength(words) {
  /** @type {string[][]} */
  const groups = [];
  for (const word of words) {
    groups[word.length] ??= [];
    groups[word.length].push(word);
  }
  return groups;
}

/** @param {Uint8Array<ArrayBuffer>} packed A line of JSON with the `Words`, and then the engine without them. */
export function withWords(packed) {
  const end = packed.indexOf("\n".charCodeAt(0));
  /** @type {Words} */
  const { dictionary, runs } = JSON.parse(new TextDecoder().decode(packed.subarray(0, end)));
  let word = "";
  const groups = byLength(
    dictionary.split(/(?=[A-Z])/).map((entry) => {
      word = word.slice(0, entry.charCodeAt(0) - NONE_SHARED) + entry.slice(1);
      return word;
    }),
  );
  const engine = packed.subarray(end + 1);
  for (const [offset, length, steps] of runs) {
    let index = 0;
    const words = [...steps].map((step) => {
      index += step.charCodeAt(0) - NO_STEP;
      return groups[length][index];
    });
    new TextEncoder().encodeInto(words.join(" "), engine.subarray(offset));
  }
  return engine;
}
