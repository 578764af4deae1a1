// A puzzle as part of an address. Its solution is there only in a link that was made for solving, veiled, as `key`.
//
// Rows are joined by dots, with - for a block and _ for an empty cell. `grid` has the typed letters,
// `filled` the server's, and `doubtful` and `revealed` those that are so. Each `cell` has one cell's
// marks, as in 0,3;circle;given=n. `kept` names the copy that this browser keeps.

import { unveiled, veiled } from "../state.js";
import { unsolved } from "./layers.js";
import { FLAGS, TEXTS } from "./marks.js";
import { BLOCK, EMPTY, MAX_SIDE, NO_TEXTS, fromRows, isLetter, isTyped, resized, rowCount, slotsOf, toRows, withCells } from "./puzzle.js";

const BLANK_GRID = Array(5).fill("_____").join(".");
const rebusesOf = ({ marks }) => Object.entries(marks).filter(([, { rebus }]) => rebus).map(([key, { rebus }]) => [key, rebus]);

export function toLink(puzzle) {
  const text = (keeps) => toRows(puzzle, keeps).join(".").replaceAll(BLOCK, "-").replaceAll(EMPTY, "_");
  const layer = (keeps) => puzzle.cells.some(keeps) && text(keeps);
  return {
    grid: text(isTyped) !== BLANK_GRID && text(isTyped),
    filled: layer((cell) => cell.filled),
    doubtful: layer((cell) => cell.doubtful),
    revealed: layer((cell) => cell.revealed),
    slot: slotsOf(puzzle).map(({ id }) => puzzle.clues[id] && `${id}=${puzzle.clues[id]}`),
    cell: Object.entries(puzzle.marks).map(([key, marks]) => marksText(key, puzzle.published ? { ...marks, rebus: "" } : marks)),
    ...Object.fromEntries(Object.keys(NO_TEXTS).map((name) => [name, puzzle[name]])),
    refuse: puzzle.refused,
    published: puzzle.published && "1",
    key: puzzle.isShared && puzzle.solution && veiled([puzzle.solution, rebusesOf(puzzle)]),
  };
}

export const solvingLink = (puzzle) => ({ tool: "grid", ...toLink({ ...unsolved(puzzle), isShared: true }) });

// It takes any puzzle out of an address.
export const NO_PUZZLE = { ...toLink(fromRows(Array(5).fill(EMPTY.repeat(5)))), kept: "", mode: "", suggest: "" };

// A key that does not fit the grid is passed over.
function withKey(puzzle, key) {
  try {
    const [solution, rebuses] = unveiled(key);
    if (`${toRows(fromRows(solution), () => false)}` !== `${toRows(puzzle, () => false)}`) return puzzle;
    const marks = { ...puzzle.marks, ...Object.fromEntries(rebuses.map(([cell, rebus]) => [cell, { ...puzzle.marks[cell], rebus: `${rebus}` }])) };
    return { ...puzzle, solution: toRows(fromRows(solution)), marks, isShared: true };
  } catch {
    return puzzle;
  }
}

function marksText(key, marks) {
  const parts = [...FLAGS.filter((name) => marks[name]), ...TEXTS.filter((name) => marks[name]).map((name) => `${name}=${marks[name]}`)];
  return parts.length > 0 && [key, ...parts].join(";");
}

function readMarks(text) {
  const [key, ...parts] = text.split(";");
  const pairs = parts.map((part) => part.split(/=(.*)/s)).filter(([name, value]) => (value ? TEXTS : FLAGS).includes(name));
  return [key, Object.fromEntries(pairs.map(([name, value]) => [name, value ?? true]))];
}

export function fromLink(state) {
  const read = (text) => {
    const rows = text.toLowerCase().replaceAll("-", BLOCK).replace(/[^\p{L}\p{M}\p{N}#.]/gu, EMPTY).split(".");
    return fromRows(rows.slice(0, MAX_SIDE).map((row) => [...row].slice(0, MAX_SIDE).join("") || EMPTY), {
      clues: Object.fromEntries(state.getAll("slot").map((saved) => saved.split(/=(.*)/s))),
      marks: Object.fromEntries(state.getAll("cell").map(readMarks)),
      ...Object.fromEntries(Object.keys(NO_TEXTS).map((name) => [name, state.get(name) ?? ""])),
      refused: state.getAll("refuse"),
      published: state.has("published"),
    });
  };
  const typed = read(state.get("grid") || BLANK_GRID);
  const [filled, doubtful, revealed] = ["filled", "doubtful", "revealed"].map((name) => {
    const { cells } = resized(read(state.get(name) ?? ""), rowCount(typed), typed.columns);
    return cells.map((cell) => isLetter(cell) && cell.mark);
  });
  const lettered = withCells(resized(typed, rowCount(typed), typed.columns), (cell, place) => {
    if (cell.mark === EMPTY && filled[place]) return { mark: filled[place], filled: true, doubtful: Boolean(doubtful[place]) };
    return revealed[place] ? { ...cell, revealed: true } : cell;
  });
  return withKey(lettered, state.get("key"));
}
