// One slot: a pattern, drawn as cells, and a clue.

import { hasDefinitions, request } from "./api.js";
import { byId, counted, make } from "./dom.js";
import { Panel } from "./panel.js";
import { remember } from "./state.js";
import { wordList } from "./words.js";

const WILD = { "*": "any run", "@": "vowel", "#": "not vowel" };

const pattern = byId("pattern");
const clue = byId("clue");
const fits = new Panel(byId("fits"), "Words that fit");

export function restore(state) {
  pattern.value = state.get("pattern") ?? "";
  clue.value = state.get("clue") ?? "";
  clue.disabled = !hasDefinitions();
  byId("clue-help").textContent = clue.disabled ? "Clues need definitions: run anagrid load-definitions." : "";
  solve();
}

function changed(step) {
  remember({ pattern: pattern.value, clue: clue.value }, step);
  solve();
}

for (const input of [pattern, clue]) input.addEventListener("input", () => changed(false));

for (const example of byId("syntax").querySelectorAll("button")) {
  example.addEventListener("click", () => {
    [pattern.value, clue.value] = [example.textContent, ""];
    changed(true);
    scrollTo({ top: 0 });
  });
}

function solve() {
  const asked = { pattern: pattern.value, clue: clue.disabled ? "" : clue.value.trim() };
  if (!asked.pattern) drawCells("");
  if (!asked.pattern && !asked.clue) return fits.clear();
  if (/\[[^\]]*$/.test(asked.pattern)) return fits.clear("Close the class with ].");
  const page = (cursor) => request("crossword", { ...asked, total: true, limit: asked.clue && 15, cursor });
  fits.ask(page(), drawFits, { nextPage: page });
}

function drawFits({ results, query, total }) {
  drawCells(query.pattern ?? "");
  return { status: total ? `${counted(total, "word")}.` : "Nothing fits.", content: wordList(results) };
}

// From the server's echo of the pattern, so the cells show how it was really understood.
function drawCells(echo) {
  const cell = (mark) =>
    mark in WILD || mark.startsWith("[")
      ? make("span", { class: "box wild" }, WILD[mark] ?? mark)
      : make("span", { class: "box" }, mark !== "?" && mark);
  byId("pattern-cells").replaceChildren(...(echo.match(/\[.*?\]|./gu) ?? []).map(cell));
}
