// What a cell can have besides its letter: a circle, shading, bars, a given letter or a rebus.
//
// A puzzle's `marks` are the API's `cells`, keyed by "row,column".

export const FLAGS = ["circle", "shaded", "void", "bar_right", "bar_below"];
export const TEXTS = ["given", "rebus", "entered"];

const keyOf = ({ columns }, place) => `${Math.floor(place / columns)},${place % columns}`;
export const marksAt = (puzzle, place) => puzzle.marks[keyOf(puzzle, place)] ?? {};
export const fromApi = (cells) => Object.fromEntries(cells.map(({ row, column, ...marks }) => [`${row},${column}`, marks]));

export const withMarksAt = (puzzle, place, changes) =>
  ({ ...puzzle, marks: { ...puzzle.marks, [keyOf(puzzle, place)]: { ...marksAt(puzzle, place), ...changes } } });

// A rebus goes when another letter is typed in its cell.
export function rebusAt(puzzle, place) {
  const [{ rebus }, { mark }] = [marksAt(puzzle, place), puzzle.cells[place]];
  return rebus && (rebus.startsWith(mark) || !/[\p{L}\p{N}]/u.test(mark)) ? rebus : undefined;
}

export function toApi(puzzle) {
  const cell = (_, place) => {
    const [row, column] = keyOf(puzzle, place).split(",").map(Number);
    return puzzle.marks[`${row},${column}`] && { row, column, ...marksAt(puzzle, place), rebus: rebusAt(puzzle, place) };
  };
  return puzzle.cells.map(cell).filter(Boolean);
}

// `change(marks, place)` gives the new marks of each cell that has any and is still in the grid.
export function withMarks(puzzle, change) {
  const places = [...puzzle.cells.keys()].filter((place) => puzzle.marks[keyOf(puzzle, place)]);
  return { ...puzzle, marks: Object.fromEntries(places.map((place) => [keyOf(puzzle, place), change(marksAt(puzzle, place), place)])) };
}
