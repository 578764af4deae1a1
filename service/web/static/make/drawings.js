// Made puzzles on the screen, with their answers or without.

import { button, help, make } from "../dom.js";
import { fromRows, slotsOf } from "../grid/puzzle.js";
import { squares } from "../squares.js";

const STEPS = { e: [0, 1], s: [1, 0], se: [1, 1], ne: [-1, 1], w: [0, -1], n: [-1, 0], nw: [-1, -1], sw: [1, -1] };

// A letter with its marks, or a Hindi syllable, takes one square.
const cellsIn = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

export function drawCrossword({ solution, cells, clues }, withAnswers) {
  const puzzle = fromRows(solution);
  const [slots, isOpen] = [slotsOf(puzzle), cells.some((cell) => cell.void)];
  const square = (row, column) => {
    const place = row * puzzle.columns + column;
    const [{ mark }, number] = [puzzle.cells[place], slots.find(({ places }) => places[0] === place)?.number];
    const letter = cells.find((cell) => cell.row === row && cell.column === column)?.rebus ?? mark;
    if (mark === "#") return make("span", { class: isOpen ? "void" : "block" });
    return make("span", { class: "white" }, number && make("small", {}, `${number}`), withAnswers && letter);
  };
  const list = (heading) => {
    const own = slots.filter(({ direction }) => direction === heading.toLowerCase());
    return make("div", {}, make("h3", {}, heading), make("ol", {}, own.map(({ number, key }) => make("li", { value: number }, clues[key]))));
  };
  return [squares(solution.length, puzzle.columns, square, "Grid"), make("div", { class: "pair clue-lists" }, ["Across", "Down"].map(list))];
}

// Each as "row,column".
export const squaresOf = ({ letters, row, column, direction }) =>
  cellsIn(letters).map((_, index) => `${row + index * STEPS[direction][0]},${column + index * STEPS[direction][1]}`);

// To be played, it takes the placements that are `found`, the square that is `chosen`, and a `tap`.
export function drawWordSearch({ rows, grid = rows.map(cellsIn), placements }, withAnswers, { found = [], chosen, tap } = {}) {
  const marked = new Set((withAnswers ? placements : found).flatMap(squaresOf));
  const square = (row, column) => {
    const key = `${row},${column}`;
    const look = { class: [marked.has(key) && "found", key === chosen && "current"].filter(Boolean).join(" ") };
    const label = `Row ${row + 1}, column ${column + 1}, ${grid[row][column]}`;
    const own = { ...look, "aria-label": label, tabindex: key === (chosen ?? "0,0") ? 0 : -1, click: () => tap(key) };
    return tap ? button(own, grid[row][column]) : make("span", look, grid[row][column]);
  };
  const item = (each) => make("li", {}, make(found.includes(each) ? "s" : "span", {}, each.word));
  return [squares(grid.length, grid.length, square, "Letters"), make("ul", { class: "to-find" }, placements.map(item))];
}

// To be played, it takes the places of the scrambles that are `solved`, and an `entry(place, answer)` for the others.
// The final answer's place is the last.
export function drawJumble({ scrambles, caption, answer, layout }, withAnswers, { solved = [], entry } = {}) {
  const isShown = (place) => withAnswers || solved.includes(place);
  const boxes = (word, place, isCircled) => {
    const box = (letter, index) => make("span", { class: isCircled(index + 1) ? "box circled" : "box" }, isShown(place) && letter);
    return make("span", { class: "boxes" }, cellsIn(word).map(box));
  };
  const item = (each, place) =>
    make(
      "li",
      {},
      make("b", {}, each.letters),
      boxes(each.answer, place, (number) => each.circles.includes(number)),
      each.clue && help(each.clue),
      !isShown(place) && entry?.(place, each.answer),
    );
  const last = scrambles.length;
  const final = layout && [
    make("p", {}, caption),
    make("div", { class: "boxes" }, answer.split(" ").map((word) => boxes(word, last, () => true))),
    !isShown(last) && entry?.(last, answer),
  ];
  return [make("ol", { class: "made-scrambles" }, scrambles.map(item)), make("div", {}, final)];
}
