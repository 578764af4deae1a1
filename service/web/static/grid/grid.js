// The Grid tool: its switches, its size, its texts, undo and clearing. The other files of this
// folder each listen to the desk.

import { byId, on, setValue } from "../dom.js";
import { notify } from "../notice.js";
import { current } from "../state.js";
import "./checking.js";
import "./clues.js";
import "./cluing.js";
import * as desk from "./desk.js";
import "./filling.js";
import { keys } from "./keys.js";
import "./marking.js";
import { BLANK, MAX_SIDE, NO_TEXTS, UNCLUED, newId, placesOf, resized, rowCount, withCells, withoutLetters } from "./puzzle.js";
import "./resuming.js";
import "./review.js";

export const restore = desk.restore;

// A word that has its clue stays. Clearing the clues starts another puzzle, and the old one is still kept.
const withoutFill = (puzzle, settled = placesOf(desk.settledSlots(puzzle))) => withoutLetters(puzzle, (cell, place) => cell.filled && !settled.has(place));
const afresh = (puzzle) => ({ ...puzzle, ...UNCLUED, id: newId(), origin: "" });
const CLEARINGS = {
  filled: [withoutFill, "the filled letters that were free to go"],
  letters: [withoutLetters, "the letters"],
  clues: [(puzzle) => afresh(withoutLetters(puzzle)), "the letters and clues"],
  all: [(puzzle) => ({ ...afresh(withCells(puzzle, () => BLANK)), ...NO_TEXTS, marks: {} }), "everything"],
};

desk.onChange(() => {
  const { puzzle, fixed, symmetric } = desk.state;
  const mode = desk.isSetting() ? "set" : "solve";
  byId("grid").dataset.mode = fixed ? "published" : mode;
  byId(`mode-${mode}`).checked = true;
  [byId("symmetric").checked, byId("grid-cryptic").checked] = [symmetric, current().has("cryptic")];
  [byId("undo").disabled, byId("redo").disabled] = [!desk.canUndo(), !desk.canRedo()];
  if (fixed) drawBlocks(false);
  showSize();
  for (const name of Object.keys(NO_TEXTS)) setValue(byId(name), puzzle[name]);
  byId("puzzle-title").textContent = puzzle.title;
  byId("puzzle-author").textContent = [puzzle.author, puzzle.copyright].filter(Boolean).join(" · ");
  byId("puzzle-notes").textContent = puzzle.notes;
});

function showSize() {
  setValue(byId("rows"), rowCount(desk.state.puzzle));
  setValue(byId("columns"), desk.state.puzzle.columns);
}

function resize() {
  const sides = [byId("rows"), byId("columns")];
  if (sides.every((side) => side.checkValidity())) return desk.edit(resized(desk.state.puzzle, ...sides.map((side) => side.valueAsNumber)));
  notify(`A grid has from 1 to ${MAX_SIDE} rows and columns, so its size is unchanged.`);
  showSize();
}

function drawBlocks(isOn) {
  keys.readOnly = isOn; // which also keeps a phone's keyboard shut
  byId("block-mode").setAttribute("aria-pressed", isOn);
}

on("mode-solve", "change", () => desk.choose({ mode: "" }));
on("mode-set", "change", () => desk.choose({ mode: "set" }));
on("symmetric", "change", ({ target }) => desk.choose({ asymmetric: !target.checked && "1" }));
on("grid-cryptic", "change", ({ target }) => desk.choose({ cryptic: target.checked && "1" }));
on("block-mode", "click", () => drawBlocks(!keys.readOnly));
on("rows", "change", resize);
on("columns", "change", resize);
on("undo", "click", desk.undo);
on("redo", "click", desk.redo);
for (const name of Object.keys(NO_TEXTS)) {
  on(name, "input", ({ target }) => desk.edit({ ...desk.state.puzzle, [name]: target.value }, name));
}
for (const [name, [cleared, what]] of Object.entries(CLEARINGS)) {
  on(`clear-${name}`, "click", () => desk.replace(cleared(desk.state.puzzle), `Cleared ${what}.`));
}
