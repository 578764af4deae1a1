// The list of kept puzzles, to resume one, to delete one, or to start another.

import { button, byId, counted, help, make, on, redraw } from "../dom.js";
import { notify } from "../notice.js";
import { go } from "../state.js";
import * as desk from "./desk.js";
import { forget, onKeptElsewhere, putBack, records } from "./kept.js";
import { NO_PUZZLE } from "./link.js";
import { BLOCK, hasWork, letterAt, rowCount, slotsOf, wordIn } from "./puzzle.js";

let shownId = null;

// An empty grid is most likely someone who has come back, so the list opens by itself. It stays
// until another puzzle comes, so that typing does not move the grid.
desk.onChange(() => {
  const { puzzle } = desk.state;
  if (shownId !== (shownId = puzzle.id)) show(!hasWork(puzzle) && records().length > 0);
  byId("not-kept").hidden = desk.isKept();
});

function show(isOpen) {
  byId("kept").hidden = !isOpen;
  byId("show-kept").setAttribute("aria-expanded", isOpen);
  if (isOpen) draw();
}

function draw() {
  const all = records();
  redraw(byId("kept-list"), all.length ? all.map(item) : make("li", {}, help("None yet. A puzzle is kept as soon as you work on it.")));
}

function item(record) {
  const { puzzle, switches, time } = record;
  const slots = slotsOf(puzzle);
  const name = puzzle.title || slots.map((slot) => wordIn(puzzle, slot)?.toUpperCase()).find(Boolean) || "Untitled";
  const open = [...puzzle.cells.keys()].filter((place) => puzzle.cells[place].mark !== BLOCK);
  const filled = `${Math.floor((100 * open.filter((place) => letterAt(puzzle, place)).length) / (open.length || 1))}% filled`;
  const clues = counted(slots.filter(({ id }) => puzzle.clues[id]).length, "clue");
  const facts = [`${rowCount(puzzle)} × ${puzzle.columns}`, filled, !puzzle.published && clues, new Date(time).toLocaleDateString()];
  const resume = () => (go({ ...NO_PUZZLE, ...switches, kept: puzzle.id }), show(false));
  const remove = () => {
    forget(puzzle.id);
    if (puzzle.id === desk.state.puzzle.id) go(NO_PUZZLE);
    show(true);
    notify(`Deleted ${name}.`, () => (putBack(record), show(true)));
  };
  return make(
    "li",
    {},
    button({ class: "word", click: resume }, name),
    help(facts.filter(Boolean).join(" · ")),
    button({ class: "link", "aria-label": `Delete ${name}`, click: remove }, "Delete"),
  );
}

on("show-kept", "click", () => show(byId("kept").hidden));
on("new-puzzle", "click", () => (go({ ...NO_PUZZLE, mode: desk.isSetting() && "set" }), show(false)));
onKeptElsewhere(() => byId("kept").hidden || draw());
addEventListener("beforeunload", (event) => desk.isKept() || event.preventDefault());
