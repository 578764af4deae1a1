// Exact anagrams, then shorter words by length, then phrases.

import { request } from "./api.js";
import { byId, counted, make } from "./dom.js";
import { Panel } from "./panel.js";
import { remember } from "./state.js";
import { wordList } from "./words.js";

const MAX_RACK = 30;
const MAX_PHRASE = 40;

const input = byId("letters");
const anagrams = new Panel(byId("anagrams"), "All the letters");
const shorter = new Panel(byId("shorter"), "Shorter words");
const phrases = new Panel(byId("phrases"), "Phrases");

export function restore(state) {
  input.value = state.get("letters") ?? "";
  solve();
}

input.addEventListener("input", () => {
  remember({ letters: input.value });
  solve();
});

function solve() {
  const letters = input.value.trim();
  const size = letters.match(/[\p{L}\p{N}?]/gu)?.length ?? 0;
  const typable = !/[^\p{L}\p{M}\p{N}?\s'’.,!-]/u.test(letters); // or else one error is enough

  const exact = (cursor) => request("anagrams", { letters, cursor });
  if (letters) anagrams.ask(exact(), drawAnagrams, { nextPage: exact });
  else anagrams.clear();

  const rack = (cursor) => request("rack", { letters, limit: 30, cursor });
  if (typable && size > 2 && size <= MAX_RACK) shorter.ask(rack(), drawShorter, { nextPage: rack });
  else shorter.clear();

  if (typable && size > 3 && size <= MAX_PHRASE && !letters.includes("?")) {
    const parameters = { letters, limit: 30, max_words: Math.max(3, Math.ceil(size / 7)) };
    phrases.ask(request("phrases", parameters), drawPhrases, { wait: 300 });
  } else phrases.clear();
}

const drawAnagrams = ({ results, next }) => ({
  status: results.length ? `${counted(results.length, "word")}${next ? " so far" : ""}.` : "No word uses them all.",
  content: wordList(results),
});

function drawShorter({ results, query, next }) {
  const byLength = new Map();
  for (const entry of results) {
    const length = [...entry.letters].length;
    if (length < [...query.letters].length) byLength.set(length, [...(byLength.get(length) ?? []), entry]);
  }
  return {
    status: byLength.size || next ? "" : "No shorter word.",
    content: [...byLength].flatMap(([length, entries]) => [make("h3", {}, counted(length, "letter")), wordList(entries)]),
  };
}

function drawPhrases({ results }) {
  const several = results.filter(({ words }) => words.length > 1);
  return {
    status: several.length ? "" : "No phrase found.",
    content: make("ul", { class: "columns" }, several.map(({ phrase }) => make("li", {}, phrase))),
  };
}
