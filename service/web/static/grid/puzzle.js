// A puzzle as a value, and the changes that make one from another. Nothing here touches the page.
//
// `cells` runs row by row, and a cell's place is its index. A cell's `mark` is a letter, BLOCK or
// EMPTY. It is `filled` if the server chose its letter, and then perhaps `doubtful`. A solver's may be
// `revealed`, or checked and `wrong`. `clues` are by slot id, which survives renumbering. A `published`
// puzzle is one to be solved. `file` is what else the file that it came from needs, to be saved whole.
// marks.js has its `marks`, layers.js its `solution` and `played`, and setting.js its `cluedFor`.

import { marksAt, rebusAt, withMarks, withMarksAt } from "./marks.js";

export const BLOCK = "#";
export const EMPTY = "?";
export const MAX_SIDE = 25;
export const BLANK = { mark: EMPTY };
export const NO_TEXTS = { title: "", author: "", copyright: "", notes: "" };
export const UNCLUED = { clues: {}, cluedFor: {}, refused: [], published: false, solution: null, played: null, file: {} };

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).reduce((id, part) => id + part.toString(36), "");
export const isLetter = ({ mark }) => mark !== BLOCK && mark !== EMPTY;
export const rowCount = ({ cells, columns }) => cells.length / columns;

export function fromRows(rows, details = {}) {
  const columns = [...rows[0]].length;
  const cells = rows.flatMap((row) => Array.from({ length: columns }, (_, index) => ({ mark: [...row][index] ?? EMPTY })));
  return { id: newId(), columns, cells, marks: {}, ...NO_TEXTS, ...UNCLUED, ...details };
}

// As the API takes them. `keeps(cell, place)` says which letters are sent.
export function toRows(puzzle, keeps = () => true) {
  const marks = puzzle.cells.map((cell, place) => (isLetter(cell) && !keeps(cell, place) ? EMPTY : cell.mark));
  const { columns } = puzzle;
  return Array.from({ length: rowCount(puzzle) }, (_, row) => marks.slice(row * columns, (row + 1) * columns).join(""));
}

export const isTyped = (cell) => isLetter(cell) && !cell.filled;
export const shapeOf = (puzzle) => `${toRows(puzzle, () => false)} ${slotsOf(puzzle).map(({ places }) => places.length)}`;

// A printed letter needs no typing.
export const letterAt = (puzzle, place) => (isLetter(puzzle.cells[place]) ? puzzle.cells[place].mark : [...(marksAt(puzzle, place).given ?? "")][0]);
export const isFull = (puzzle) => puzzle.cells.every(({ mark }, place) => mark === BLOCK || letterAt(puzzle, place));

export const hasWork = (puzzle) =>
  puzzle.cells.some(({ mark }) => mark !== EMPTY) ||
  [...Object.values(puzzle.clues), ...Object.values(puzzle.marks).flatMap(Object.values), ...Object.keys(NO_TEXTS).map((name) => puzzle[name])].some(Boolean);

// The next place in a direction, or null at the edge. `by` is 1 or -1.
export function beside({ cells, columns }, place, direction, by) {
  const next = place + (direction === "across" ? by : by * columns);
  const sameRow = Math.floor(next / columns) === Math.floor(place / columns);
  return cells[next] && (direction === "down" || sameRow) ? next : null;
}

const BARS = { across: "bar_right", down: "bar_below" };
const knownSlots = new WeakMap();

// The across slots and then the down ones, numbered as the API numbers them.
export function slotsOf(puzzle) {
  if (!knownSlots.has(puzzle.cells)) knownSlots.set(puzzle.cells, findSlots(puzzle));
  return knownSlots.get(puzzle.cells);
}

function findSlots(puzzle) {
  const isOpen = (place) => place !== null && puzzle.cells[place].mark !== BLOCK;
  const slots = { across: [], down: [] };
  let count = 0;
  for (const start of puzzle.cells.keys()) {
    const number = count + 1;
    for (const direction of ["across", "down"]) {
      const following = (place) => (marksAt(puzzle, place)[BARS[direction]] ? null : beside(puzzle, place, direction, 1));
      const before = beside(puzzle, start, direction, -1);
      if (isOpen(before) && following(before) !== null) continue;
      const places = [];
      for (let place = start; isOpen(place); place = following(place)) places.push(place);
      if (places.length < 2) continue;
      const id = `${Math.floor(start / puzzle.columns)},${start % puzzle.columns},${direction}`;
      slots[direction].push({ id, number, direction, places, key: number + direction[0], name: `${number} ${direction}` });
      count = number;
    }
  }
  return [...slots.across, ...slots.down];
}

export const slotAt = (puzzle, place, direction) =>
  slotsOf(puzzle).find((slot) => slot.direction === direction && slot.places.includes(place));

export const crossings = (puzzle, slot) =>
  slotsOf(puzzle).filter((other) => other !== slot && other.places.some((place) => slot.places.includes(place)));

export const placesOf = (slots) => new Set(slots.flatMap(({ places }) => places));

// A rebus such as sun/moon is read in the first way across, and in the second way down.
const rebusIn = (puzzle, slot, place) => rebusAt(puzzle, place)?.split("/").at(slot.direction === "across" ? 0 : -1);

// The slot's letters, if it is full.
export function wordIn(puzzle, slot) {
  const { cells } = puzzle;
  return slot.places.every((place) => isLetter(cells[place])) ? slot.places.map((place) => rebusIn(puzzle, slot, place) ?? cells[place].mark).join("") : null;
}

// Keyed as the API keys them.
export const cluesByKey = (puzzle, slots = slotsOf(puzzle)) =>
  Object.fromEntries(slots.filter(({ id }) => puzzle.clues[id]?.trim()).map(({ id, key }) => [key, puzzle.clues[id]]));

// `change(cell, place)` gives each new cell.
export const withCells = (puzzle, change) => ({ ...puzzle, cells: puzzle.cells.map(change) });

export function withWord(puzzle, slot, word) {
  const letters = [...word];
  const taken = (place) => letters.splice(0, [...(rebusIn(puzzle, slot, place) ?? " ")].length).join("");
  const marks = new Map(slot.places.map((place) => [place, [taken(place), rebusAt(puzzle, place)].findLast(Boolean)]));
  return withCells(puzzle, (cell, place) => (marks.has(place) ? { mark: [...marks.get(place)][0] } : cell));
}

export const withoutLetters = (puzzle, goes = () => true) =>
  withCells(puzzle, (cell, place) => (isLetter(cell) && goes(cell, place) ? BLANK : cell));

export const withClue = (puzzle, { id }, clue) => ({ ...puzzle, clues: { ...puzzle.clues, [id]: clue }, cluedFor: { ...puzzle.cluedFor, [id]: "" } });

// With `symmetric`, the cell that a half turn of the grid puts there changes too.
export function withBlockToggled(puzzle, place, symmetric) {
  const isBlock = puzzle.cells[place].mark === BLOCK;
  const places = [place, symmetric ? puzzle.cells.length - 1 - place : place];
  const toggled = (cell) => (isBlock ? (cell.mark === BLOCK ? BLANK : cell) : { mark: BLOCK });
  return reshaped(withCells(puzzle, (cell, each) => (places.includes(each) ? toggled(cell) : cell)));
}

// With `symmetric`, a bar has its twin too. It is on the far side of the opposite cell.
export function withFlagToggled(puzzle, place, name, symmetric) {
  const change = { [name]: !marksAt(puzzle, place)[name] };
  const direction = Object.keys(BARS).find((each) => BARS[each] === name);
  if (!direction) return withMarksAt(puzzle, place, change);
  const next = beside(puzzle, place, direction, 1);
  if (next === null) return puzzle;
  const barred = [place, ...(symmetric ? [puzzle.cells.length - 1 - next] : [])].reduce((before, each) => withMarksAt(before, each, change), puzzle);
  return reshaped(withCells(barred, (cell) => cell)); // new cells, since slots are remembered by them
}

// The cell shows its first letter.
export function withRebus(puzzle, place, letters) {
  const [first, second] = [...letters];
  const lettered = withCells(puzzle, (cell, each) => (each === place && first ? { mark: first } : cell));
  return withMarksAt(lettered, place, { rebus: second ? letters : undefined });
}

export function resized(puzzle, rows, columns) {
  const cell = (_, place) => {
    const [row, column] = [Math.floor(place / columns), place % columns];
    return (column < puzzle.columns && puzzle.cells[row * puzzle.columns + column]) || BLANK;
  };
  return reshaped({ ...puzzle, columns, cells: Array.from({ length: rows * columns }, cell) });
}

// A clue goes when its slot does, and a mark when its cell does, so that none is kept out of sight.
function reshaped(changed) {
  const kept = ({ bar_right, bar_below, ...others }, place) =>
    changed.cells[place].mark === BLOCK ? { bar_right, bar_below, void: others.void } : { bar_right, bar_below, ...others, void: false };
  const puzzle = withMarks(changed, kept);
  const clued = slotsOf(puzzle).filter(({ id }) => puzzle.clues[id]);
  return { ...puzzle, solution: null, played: null, file: { original: puzzle.file.original }, clues: Object.fromEntries(clued.map(({ id }) => [id, puzzle.clues[id]])) };
}
