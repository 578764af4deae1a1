// The cells on the screen, and taps on them.

import { byId, make } from "../dom.js";
import * as desk from "./desk.js";
import { drawsBlocks, keys, takeKeys } from "./keys.js";
import { FLAGS, marksAt, rebusAt } from "./marks.js";
import { BLOCK, isLetter, rowCount, slotsOf } from "./puzzle.js";
import { moveTo, tap, toggleBlock } from "./typing.js";

const board = byId("board");
const marks = { weak: [], blocking: [] };
let elements = [];
let size = "";
let isCursorChosen = false; // the first tap only selects, even on the cell that starts out selected

// `kind` is weak or blocking.
export function markSlots(kind, slots) {
  marks[kind] = slots;
  paint();
}

desk.onChange(() => {
  paint();
  if (document.activeElement === keys) showCursor();
});

export const showCursor = () => elements[desk.state.place].scrollIntoView({ block: "nearest", inline: "nearest" });

function build(rows, columns) {
  elements = Array.from({ length: rows * columns }, (_, place) => make("div", { role: "gridcell", click: () => tapped(place) }, make("i")));
  const row = (_, index) => make("div", { role: "row" }, elements.slice(index * columns, (index + 1) * columns));
  board.replaceChildren(...Array.from({ length: rows }, row));
  byId("grid").style.setProperty("--columns", columns);
  byId("grid").style.setProperty("--rows", rows);
}

function paint() {
  const { puzzle, place: cursor } = desk.state;
  const [rows, slot] = [rowCount(puzzle), desk.slot()];
  if (size !== (size = `${rows}x${puzzle.columns}`)) build(rows, puzzle.columns);
  const numbers = new Map(slotsOf(puzzle).map(({ places, number }) => [places[0], number]));
  puzzle.cells.forEach((cell, place) => {
    const [row, column] = [Math.floor(place / puzzle.columns), place % puzzle.columns];
    const own = marksAt(puzzle, place);
    const rebus = (isLetter(cell) || !puzzle.published) && rebusAt(puzzle, place);
    const letter = rebus || (isLetter(cell) ? cell.mark : (own.given ?? ""));
    const marked = (kind) => marks[kind].filter(({ places }) => places.includes(place));
    const kinds = [
      cell.mark === BLOCK && "block",
      ...FLAGS.filter((name) => own[name]),
      rebus && "rebus",
      cell.filled && "filled",
      ...["doubtful", "revealed", "wrong"].filter((name) => cell[name]),
      ...Object.keys(marks).filter((kind) => marked(kind).length),
    ].filter(Boolean);
    const label = [`Row ${row + 1}, column ${column + 1}`, letter, ...kinds].filter(Boolean).join(", ").replaceAll("_", " ");
    const selection = [slot?.places.includes(place) && "in-slot", place === cursor && "current"].filter(Boolean);
    elements[place].className = ["cell", ...kinds, ...selection, ...marked("weak").map(({ direction }) => `weak-${direction}`)].join(" ");
    elements[place].setAttribute("aria-label", label);
    elements[place].style.setProperty("--letters", letter.length);
    Object.assign(elements[place].dataset, { letter, number: numbers.get(place) ?? "" });
    if (place !== cursor) return;
    keys.style.setProperty("--row", row);
    keys.style.setProperty("--column", column);
    byId("cursor").textContent = [slot?.name, label].filter(Boolean).join(". ");
  });
}

function tapped(place) {
  if (drawsBlocks()) desk.apply(toggleBlock(moveTo(desk.state, place)));
  else desk.apply((isCursorChosen ? tap : moveTo)(desk.state, place));
  takeKeys();
  isCursorChosen = true;
}

// The focus stays in the unseen input, so that a phone's keyboard does not close between taps.
board.addEventListener("mousedown", (event) => event.preventDefault());
keys.addEventListener("blur", () => (isCursorChosen = false));

// A phone's keyboard covers the page without resizing it. The bar follows what is still in view.
for (const name of ["resize", "scroll"]) {
  visualViewport.addEventListener(name, () => {
    const hidden = visualViewport.scale > 1 ? 0 : visualViewport.offsetTop;
    byId("grid").style.setProperty("--out-of-view", `${hidden}px`);
    if (name === "resize" && document.activeElement === keys && visualViewport.scale <= 1) showCursor();
  });
}
