// Solving from the clues: the whole grid, and the answers for checking and revealing.

import { request } from "../api.js";
import { readsClues } from "../catalog.js";
import { button, byId, counted, on } from "../dom.js";
import { hintsOf } from "../panel.js";
import * as desk from "./desk.js";
import { toApi } from "./marks.js";
import { SHAPE, work } from "./outcome.js";
import { BLOCK, cluesByKey, isTyped, slotsOf, toRows, withCells, withoutLetters } from "./puzzle.js";
import { isCryptic } from "./suggestions.js";

const SURE = 0.9; // a cell with less confidence is shaded
const wordplays = new Map();
let last = null; // the latest solving, so that the next letter comes at once

export const wordplayOf = (clue, word) => isCryptic() && wordplays.get(`${word} ${clue}`);

export const marksOf = (rows) => [...rows.join("")];

desk.onChange(() => {
  const { puzzle } = desk.state;
  const canSolve = readsClues() && Object.keys(cluesByKey(puzzle)).length > 0;
  byId("solve").disabled = !canSolve;
  for (const id of ["check", "one-letter", "one-word"]) byId(id).disabled = !desk.slot() || !(canSolve || puzzle.solution);
});

// Gives a cell for every place. The typed letters that `trusts(place)` are taken as right.
export async function solved(ask, puzzle, trusts) {
  const open = withoutLetters(puzzle, (cell, place) => !isTyped(cell) || !trusts(place));
  const rows = toRows(open);
  const body = { cells: toApi(open), clues: cluesByKey(puzzle), links: puzzle.file.links, cryptic: isCryptic() };
  const asked = request("solve", {}, { ...body, rows });
  const question = JSON.stringify([asked.url, body, toRows(puzzle, () => false)]);
  const given = marksOf(rows);
  // An earlier answer stands if it rested on no other letters, and agrees with these.
  const stands = (mark, place) => mark === last.given[place] || mark === last.cells[place].mark;
  if (last?.question === question && given.every(stands)) return last;

  const reply = await ask(asked);
  const confidence = reply.confidence.flat();
  const cells = marksOf(reply.rows).map((mark, place) => ({ mark, filled: true, doubtful: confidence[place] < SURE }));
  slotsOf(puzzle).forEach(({ id }, index) => wordplays.set(`${reply.slots[index].answer} ${puzzle.clues[id]}`, reply.slots[index].wordplay));
  const notes = [hintsOf(reply), !reply.complete && "Time ran out, so it is less sure than it might be."];
  const unsure = reply.slots.filter((slot) => slot.confidence < SURE && !slot.known).map((slot) => slot.answer.toUpperCase());
  const found = { question, given, cells, notes, unsure };
  if (reply.complete) last = found;
  return found;
}

// Letters that are typed meanwhile stay.
async function solveAll(ask, commit) {
  const { cells, notes, unsure } = await solved(ask, desk.state.puzzle, () => true);
  const { puzzle } = desk.state;
  const right = puzzle.solution && marksOf(puzzle.solution);
  const result = withCells(puzzle, (old, place) => {
    const cell = old.mark === BLOCK || isTyped(old) ? old : cells[place];
    return right && cell.mark !== right[place] ? { ...cell, wrong: true } : cell;
  });
  commit(result);
  const [doubts, wrong] = ["doubtful", "wrong"].map((name) => result.cells.filter((cell) => cell[name]).length);
  const correct = () => desk.edit(withCells(result, (cell, place) => (cell.mark === right[place] ? { ...cell, doubtful: false } : { mark: right[place], revealed: true })));
  return {
    status: [
      doubts ? `Solved, with ${counted(doubts, "doubtful cell")} shaded.` : !unsure.length && !wrong && "Solved, with no cell in doubt.",
      unsure.length > 0 && `Not in the dictionary: ${unsure.join(", ")}.`,
      right && (wrong ? `The puzzle’s own solution differs in ${counted(wrong, "cell")}, struck through in red.` : "The puzzle’s own solution agrees."),
      notes,
    ],
    content: right && wrong > 0 && button({ click: correct }, "Show its solution"),
  };
}

on("solve", "click", () => work("Solving…", solveAll, SHAPE));
