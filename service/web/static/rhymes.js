// A word's rhymes by syllable count, its near rhymes, and the words that sound the same.

import { bareRequest, byLimit, dictionary, filters } from "./api.js";
import { language } from "./catalog.js";
import { byId, counted, grouped, make } from "./dom.js";
import { Panel } from "./panel.js";
import { remember } from "./state.js";
import { wordList } from "./words.js";

const input = byId("rhyme");
const perfect = new Panel(byId("perfect-rhymes"), "Rhymes");
const near = new Panel(byId("near-rhymes"), "Near rhymes");
const same = new Panel(byId("homophones"), "Sounds the same");
const others = [near, same];

export function restore(state) {
  input.value = state.get("rhyme") ?? "";
  solve();
}

input.addEventListener("input", () => {
  remember({ rhyme: input.value });
  solve();
});

// Datamuse's scores are only an order, so they are left behind.
const itemsOf = (reply) =>
  reply.map(({ word, numSyllables, tags = [] }) => ({
    word,
    letters: word,
    numSyllables,
    readings: tags.filter((tag) => tag.startsWith("reading:")),
  }));

function solve() {
  const word = input.value.replaceAll(",", " ").trim();
  const failed = () => others.forEach((panel) => panel.clear());
  if (!word) return perfect.clear(), failed();
  if ((language() ?? "en") !== "en") return perfect.clear("Rhymes need an English dictionary."), failed();
  const related = (relation, first) =>
    byLimit((max) => bareRequest("datamuse/words", { [relation]: word, max, v: dictionary(), ...filters() }), first);
  // One at a time, so that one person does not queue for every search worker at once.
  const askSame = () => same.ask(related("rel_hom", 10), drawPlainly, { wait: 0, itemsOf });
  const askNear = () => near.ask(related("rel_nry", 20), drawPlainly, { wait: 0, itemsOf, answered: askSame, failed: () => same.clear() });
  others.forEach((panel) => panel.outdate());
  perfect.ask(related("rel_rhy", 30), drawRhymes, { itemsOf, answered: askNear, failed });
}

const drawPlainly = (entries) => ({ status: entries.length ? "" : "None.", content: wordList(entries) });

// What More adds goes below what was there.
function drawRhymes(entries, _, pages) {
  // A word with two readings, such as "read", has each named by the first word that rhymes with it alone.
  const example = (own) => (own.find(({ readings }) => readings.length === 1) ?? own[0]).word;
  const drawReading = ([reading, own]) =>
    grouped(own, ({ numSyllables }) => numSyllables)
      .sort(([a], [b]) => a - b)
      .map(([count, group]) => {
        const heading = counted(count, "syllable") + (reading ? `, as in “${example(own)}”` : "");
        return [make("h3", {}, heading), wordList(group)];
      });
  return {
    status: entries.length ? "" : "No perfect rhyme.",
    content: pages.map((page) => grouped(page, ({ readings }) => readings[0]).flatMap(drawReading)),
  };
}
