// For a setter: the entries that an editor would query, marked in the grid and listed.

import { request } from "../api.js";
import { button, byId, counted, make } from "../dom.js";
import { Panel } from "../panel.js";
import { markSlots } from "./board.js";
import { goTo } from "./clues.js";
import * as desk from "./desk.js";
import { shapeOf, slotsOf, wordIn } from "./puzzle.js";
import { isStale } from "./setting.js";

const WEAK_SCORE = 30; // the filler avoids anything lower

const panel = new Panel(byId("review"));
let lastAsked = null;

desk.onChange(() => {
  const { puzzle } = desk.state;
  const slots = desk.isSetting() ? slotsOf(puzzle).filter((slot) => wordIn(puzzle, slot)) : [];
  const words = slots.map((slot) => wordIn(puzzle, slot));
  const stale = slots.map((slot) => isStale(puzzle, slot));
  const asked = request("words", {}, { words });
  const question = [asked.url, asked.body, slots.map(({ id }) => id), shapeOf(puzzle), puzzle.refused, stale].join(" ");
  if (question === lastAsked) return;
  lastAsked = question;
  markSlots("weak", []);
  if (!slots.length) return panel.clear();
  panel.ask(asked, (entries) => draw(slots, words, entries, puzzle.refused, stale), { keyOf: () => "", hints: false });
});

function draw(slots, words, entries, refused, stale) {
  const fault = (entry, index) => {
    if (stale[index]) return "its clue was for another word";
    if (!entry) return "not a listed word";
    if (refused.includes(words[index])) return "refused";
    if (words.indexOf(words[index]) !== words.lastIndexOf(words[index])) return "repeated";
    if (entry.labels.includes("sensitive")) return "sensitive";
    return entry.score < WEAK_SCORE && `scores ${entry.score}`;
  };
  const weak = entries.map((entry, index) => [index, fault(entry, index)]).filter(([, why]) => why);
  markSlots("weak", weak.map(([index]) => slots[index]));
  const item = ([index, why]) =>
    make("li", {}, button({ class: "word", click: () => goTo(slots[index]) }, entries[index]?.word ?? words[index], make("small", {}, why)));
  const mean = entries.reduce((sum, entry) => sum + (entry?.score ?? 0), 0) / entries.length;
  return {
    status: `${counted(words.length, "word")}, with a mean score of ${Math.round(mean)}. ${weak.length ? "The weak ones have a red edge:" : "None is weak."}`,
    content: make("ul", { class: "words" }, weak.map(item)),
  };
}
