// A puzzle's two layers of letters: its answers, and a solver's. Nothing here touches the page.
//
// The `cells` are the layer that shows. For a solver, the answers wait in `solution`, as rows. For a
// setter, the solver's cells wait in `played`.

import { fromApi, toApi } from "./marks.js";
import { EMPTY, cluesByKey, fromRows, slotsOf, toRows, withoutLetters } from "./puzzle.js";

const isAllWritten = ({ cells }) => cells.every(({ mark }) => mark !== EMPTY);

// A setter's full grid, to be solved from these cells.
const toSolve = (puzzle, cells) => ({ ...puzzle, cells, solution: toRows(puzzle), played: null, published: true });

export function forMode(puzzle, isSetting) {
  if (isSetting && puzzle.solution) return { ...puzzle, cells: fromRows(puzzle.solution).cells, solution: null, played: puzzle.cells, published: false };
  return !isSetting && puzzle.played && isAllWritten(puzzle) ? toSolve(puzzle, puzzle.played) : puzzle;
}

// As someone else would get it: empty, and with its answers if they are known.
export function unsolved(puzzle) {
  const empty = { ...withoutLetters(puzzle), refused: [], cluedFor: {}, published: true };
  return puzzle.published || !isAllWritten(puzzle) ? empty : { ...empty, solution: toRows(puzzle) };
}

// From a puzzle as the API gives it.
export function fromReply({ title, author, copyright, notes, rows, cells, clues, solution, progress, links, original }) {
  const puzzle = fromRows(progress || rows, { title, author, copyright, notes, solution, published: true, marks: fromApi(cells), file: { original, links } });
  return { ...puzzle, clues: Object.fromEntries(slotsOf(puzzle).map(({ id, key }) => [id, clues[key] ?? ""])) };
}

// As the API takes it. The letters are the solution only if they are a setter's own, and fill the grid.
export function toRequest(puzzle, isPlayed) {
  const { title, author, copyright, notes, file, solution, played } = puzzle;
  const letters = !isPlayed && isAllWritten(puzzle)
    ? { solution: toRows(puzzle), progress: played && toRows({ ...puzzle, cells: played }) }
    : { solution, progress: toRows(puzzle) };
  const [rows, cells] = [toRows(puzzle, () => false), toApi(isPlayed ? withoutLetters(puzzle) : puzzle)];
  return { title, author, copyright, notes, rows, cells, clues: cluesByKey(puzzle), ...file, ...letters };
}
