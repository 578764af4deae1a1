// One slot: a pattern, drawn as cells, and a clue.

import { byCursor } from "./api.js";
import { readsClues } from "./catalog.js";
import { byId, counted, make, onExample } from "./dom.js";
import { Panel } from "./panel.js";
import { current, remember, step } from "./state.js";
import { wordList } from "./words.js";

const WILD = { "*": "any run", "@": "vowel", "#": "not vowel" };

const [pattern, clue, cryptic] = ["pattern", "clue", "cryptic"].map(byId);
const fits = new Panel(byId("fits"), "Words that fit");

export function restore(state) {
  pattern.value = state.get("pattern") ?? "";
  clue.value = state.get("clue") ?? "";
  cryptic.checked = state.has("cryptic");
  clue.disabled = cryptic.disabled = !readsClues();
  byId("clue-help").hidden = readsClues();
  solve();
}

for (const input of [pattern, clue, cryptic]) {
  input.addEventListener("input", () => {
    remember({ pattern: pattern.value, clue: clue.value, cryptic: cryptic.checked && "1" });
    solve();
  });
}

onExample(byId("pattern-examples"), (text, { crypticClue }) => {
  step(crypticClue ? { pattern: text, clue: crypticClue, cryptic: "1" } : { pattern: text, clue: "", cryptic: "" });
  restore(current());
});

function solve() {
  const [typed, note] = withoutStraySpace(pattern.value);
  const asked = { pattern: typed, clue: clue.disabled ? "" : clue.value.trim() };
  const unclosed = /\[[^\]]*$/.test(asked.pattern);
  const failed = () => drawCells("");
  if (!asked.pattern || unclosed) failed();
  if (!asked.pattern && !asked.clue) return fits.clear();
  if (unclosed) return fits.clear("Close the [ with a ].");
  const clued = asked.clue && { limit: 15, cryptic: cryptic.checked };
  fits.ask(byCursor("crossword", { ...asked, total: true, ...clued }), (...found) => drawFits(note, ...found), { failed });
}

// A phone's keyboard adds a space after a word. It is meant as a blank only if there is no other.
function withoutStraySpace(typed) {
  if (!/\S $/.test(typed) || /[-?._*]/.test(typed)) return [typed, ""];
  if (!/\s/.test(typed.slice(0, -1))) return [typed, "The space at the end counts as a blank."];
  return [typed.slice(0, -1), "The space at the end was left out. For a blank there, use ? for every blank."];
}

function drawFits(note, entries, { query, total }) {
  drawCells(query.pattern ?? "");
  const unexplained = entries[0]?.wordplay === null && "No wordplay was found for the first, so doubt it.";
  return { status: [total ? `${counted(total, "word")}.` : "Nothing fits.", unexplained, note], content: wordList(entries) };
}

// From the server's echo of the pattern, so the cells show how it was really understood.
function drawCells(echo) {
  const cell = (mark) =>
    mark in WILD || mark.startsWith("[")
      ? make("span", { class: "box wild" }, WILD[mark] ?? mark)
      : make("span", { class: "box" }, mark !== "?" && mark);
  byId("pattern-cells").replaceChildren(...(echo.match(/\[.*?\]|./gu) ?? []).map(cell));
}
