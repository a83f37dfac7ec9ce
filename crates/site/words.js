// Takes the built-in words out of the compiled engine. As one sorted dictionary they compress to half the size.

import { readdirSync, readFileSync } from "node:fs";
import { byLength, NO_STEP, NONE_SHARED } from "./page/words.js";

const LISTS = new URL("../../words/lists/", import.meta.url);
const FAMILIARITY = new URL("../solver/familiarity/", import.meta.url);
/** The words of a list's key, or those of one frequency. */
const RUN = /(?<="""\n)[^"]+(?=\n""")|(?<=^\d\.\d ).+/gm;

/**
 * A file of familiarity with one line for each length and frequency.
 * @param {string} text
 * @param {(length: number) => boolean} isNeeded
 */
function joined(text, isNeeded) {
  /** @type {Map<string, string>} */
  const lines = new Map();
  for (const [, zipf, words, { length }] of text.matchAll(/^(\d\.\d) ((\S+).*)/gm)) {
    if (isNeeded(length)) lines.set(`${length} ${zipf}`, `${lines.get(`${length} ${zipf}`) ?? zipf} ${words}`);
  }
  return [...lines.values(), ""].join("\n");
}

/**
 * What `withWords` takes.
 * @param {Buffer} engine It is changed.
 * @param {boolean} hasOwnLists If not, familiarity is kept only for the lengths of the built-in lists.
 */
export function withoutWords(engine, hasOwnLists) {
  /** @type {[number, string[]][]} */
  const found = [];
  /**
   * @param {URL} file
   * @param {(text: string) => string} rewrite The room that it leaves becomes a comment.
   */
  function take(file, rewrite = (text) => text) {
    const bytes = readFileSync(file);
    const [start, text] = [engine.indexOf(bytes), rewrite(bytes.toString())];
    if (start < 0) throw new Error(`the engine was not built from ${file}`);
    engine.fill("#", start, start + bytes.length).write(text, start);
    for (const { 0: run, index } of text.matchAll(RUN)) {
      const offset = start + Buffer.byteLength(text.slice(0, index));
      found.push([offset, run.split(/\s/)]);
      engine.fill(0, offset, offset + Buffer.byteLength(run));
    }
  }
  const lists = readdirSync(LISTS).filter((name) => name.endsWith(".toml"));
  for (const name of lists) take(new URL(name, LISTS));
  for (const language of ["en", "es"]) {
    const isNeeded = (/** @type {number} */ length) => hasOwnLists || lists.includes(`${language}${length}.toml`);
    take(new URL(`${language}.txt`, FAMILIARITY), (text) => joined(text, isNeeded));
  }

  const all = [...new Set(found.flatMap(([, words]) => words))].sort();
  const entries = all.map((word, index) => {
    const shared = [...word].findIndex((letter, place) => letter !== all[index - 1]?.[place]);
    return String.fromCharCode(NONE_SHARED + shared) + word.slice(shared);
  });
  const ranks = new Map(byLength(all).flatMap((group) => group.map((word, rank) => [word, rank])));
  const runs = found.map(([offset, words]) => {
    if (String(words) !== String(words.toSorted())) throw new Error(`the words from ${words[0]} on are not sorted`);
    const indices = words.map((word) => Number(ranks.get(word)));
    const steps = indices.map((index, place) => String.fromCharCode(NO_STEP + index - (indices[place - 1] ?? 0)));
    return [offset, words[0].length, steps.join("")];
  });
  return Buffer.concat([Buffer.from(`${JSON.stringify({ dictionary: entries.join(""), runs })}\n`), engine]);
}
