// Checking a solver's letters, revealing some, and saying when the grid is done.
//
// Both go by the puzzle's solution if it has one, and otherwise by the solver.

import { byId, counted, on } from "../dom.js";
import * as desk from "./desk.js";
import { takeKeys } from "./keys.js";
import { SHAPE, work } from "./outcome.js";
import { BLOCK, isFull, isLetter, isTyped, letterAt, withCells } from "./puzzle.js";
import { marksOf, solved } from "./solving.js";

// A solver need not find the accents.
const plain = (letter) => letter.normalize("NFD").replace(/(?<=[a-z])\p{M}/gu, "");
const agrees = (typed, right) => typed === right || typed === plain(right);
const sourceOf = (puzzle) => (puzzle.solution ? "the puzzle’s solution" : "the solver’s answer");

// What is typed in these places may be wrong, so the solver is not told it.
async function answersFor(ask, places) {
  const { puzzle } = desk.state;
  return puzzle.solution ? marksOf(puzzle.solution).map((mark) => ({ mark })) : (await solved(ask, puzzle, (place) => !places.includes(place))).cells;
}

function check(places, hidden) {
  const task = async (ask, commit) => {
    const [answers, { puzzle }] = [await answersFor(ask, hidden), desk.state];
    const typed = places.filter((place) => isLetter(puzzle.cells[place]));
    const unsure = typed.filter((place) => answers[place].doubtful);
    const wrong = typed.filter((place) => !unsure.includes(place) && !agrees(puzzle.cells[place].mark, answers[place].mark));
    commit(withCells(puzzle, (cell, place) => (typed.includes(place) ? { ...cell, wrong: wrong.includes(place) || undefined } : cell)));
    const verdict = wrong.length ? `${counted(wrong.length, "wrong letter")}, struck through in red` : "No wrong letter";
    return {
      status: [
        typed.length ? `${verdict}, by ${sourceOf(puzzle)}.` : "There is no letter there to check.",
        unsure.length > 0 && `The solver is too unsure to judge ${counted(unsure.length, "letter")}.`,
      ],
    };
  };
  work("Checking…", task, SHAPE);
}

// A sure letter counts as typed.
function reveal(places, hidden) {
  const task = async (ask, commit) => {
    const [answers, { puzzle }] = [await answersFor(ask, hidden), desk.state];
    const isRight = (place) => isTyped(puzzle.cells[place]) && agrees(puzzle.cells[place].mark, answers[place].mark);
    const changed = places.filter((place) => !isRight(place));
    const replaced = changed.filter((place) => isTyped(puzzle.cells[place])).length;
    const shown = (place) => (answers[place].doubtful ? answers[place] : { mark: answers[place].mark, revealed: true });
    commit(withCells(puzzle, (cell, place) => (changed.includes(place) ? shown(place) : cell)));
    return {
      status: [
        `${changed.length ? "That is from" : "Yours agrees with"} ${sourceOf(puzzle)}.`,
        places.some((place) => answers[place].doubtful) && "The solver is not sure of it.",
        replaced > 0 && `It replaced ${counted(replaced, "letter")} of yours, which Undo brings back.`,
      ],
    };
  };
  work("Solving…", task, SHAPE);
}

function verdictOn(puzzle) {
  if (!isFull(puzzle) || puzzle.cells.some((cell) => cell.filled)) return "";
  if (!puzzle.solution) return "The grid is full. Check compares it with the solver’s answer.";
  if (!marksOf(puzzle.solution).every((right, place) => right === BLOCK || agrees(letterAt(puzzle, place), right))) {
    return "The grid is full, but not all of it is right. Check shows where.";
  }
  const revealed = puzzle.cells.filter((cell) => cell.revealed).length;
  return revealed ? `Solved, with ${counted(revealed, "letter")} revealed.` : "Solved. Well done!";
}

desk.onChange(() => {
  const { puzzle, fixed } = desk.state;
  byId("verdict").textContent = fixed ? verdictOn(puzzle) : "";
});

const wholeGrid = () => [...desk.state.puzzle.cells.keys()];
const ACTIONS = {
  "check-letter": () => check([desk.state.place], desk.slot().places),
  "check-word": () => check(desk.slot().places, desk.slot().places),
  "check-grid": () => check(wholeGrid(), wholeGrid()),
  "one-letter": () => reveal([desk.state.place], desk.slot().places),
  "one-word": () => reveal(desk.slot().places, desk.slot().places),
};
for (const [id, action] of Object.entries(ACTIONS)) {
  on(id, "click", () => {
    byId("checking").hidePopover();
    action();
    takeKeys();
  });
}
