// Filling the grid around the typed letters, again if need be, and refusing a word.

import { request } from "../api.js";
import { readsClues } from "../catalog.js";
import { button, byId, counted, make, redraw } from "../dom.js";
import { hintsOf } from "../panel.js";
import { markSlots } from "./board.js";
import * as desk from "./desk.js";
import { toApi } from "./marks.js";
import { say, work } from "./outcome.js";
import { EMPTY, cluesByKey, crossings, isFull, isTyped, placesOf, slotsOf, toRows, withCells, withoutLetters, wordIn } from "./puzzle.js";
import { isStale, staleSlots } from "./setting.js";
import { isCryptic } from "./suggestions.js";

const LARGE_GRID_SLOTS = 30;
const LARGE_GRID_MS = 5000;

const isAllTyped = ({ cells }, { places }) => places.every((place) => isTyped(cells[place]));

desk.onChange((edited) => {
  const [{ puzzle }, slot] = [desk.state, desk.slot()];
  const hasFilled = puzzle.cells.some((cell) => cell.filled);
  byId("fill").textContent = hasFilled && isFull(puzzle) ? "Another fill" : "Fill the rest";
  byId("fill").disabled = !slotsOf(puzzle).length || (isFull(puzzle) && !hasFilled);
  const word = slot && wordIn(puzzle, slot);
  byId("refuse").disabled = !word;
  byId("keep").disabled = !word || isAllTyped(puzzle, slot);
  if (edited) listRefused(puzzle);
});

function listRefused(puzzle) {
  const allow = (word) => desk.edit({ ...puzzle, refused: puzzle.refused.filter((other) => other !== word) });
  const item = (word) => make("li", {}, button({ class: "word", "aria-label": `Allow ${word} again`, click: () => allow(word) }, `${word} ×`));
  redraw(byId("refused"), puzzle.refused.length > 0 && [make("h3", {}, "Refused"), make("ul", { class: "words" }, puzzle.refused.map(item))]);
}

// Tries each set of filled places that may change, smallest first, until there is a new fill. Words
// that have clues stay, unless the attempt `unsettles` them.
async function refill(ask, commit, attempts, lastResort) {
  const { puzzle } = desk.state;
  const settled = placesOf(desk.settledSlots(puzzle));
  const seed = puzzle.cells.some((cell) => cell.filled) ? Math.floor(Math.random() * 1e9) : undefined;
  let reply;
  for (const { changes, fills = 1, unsettles } of attempts) {
    const open = withoutLetters(puzzle, (cell, place) => cell.filled && (unsettles || !settled.has(place)) && changes(place));
    const guiding = slotsOf(open).filter((slot) => !wordIn(open, slot) && !isStale(puzzle, slot) && !puzzle.refused.includes(puzzle.cluedFor[slot.id]));
    const clues = readsClues() ? cluesByKey(open, guiding) : {};
    const body = { rows: toRows(open), cells: toApi(open), clues, cryptic: isCryptic(), exclude: puzzle.refused, seed, fills };
    const inTime = (ms) => ask(request("grid", { limit: 1, timeout_ms: ms }, body));
    // The server's limit on time may be lower.
    const orLess = (error) => (error.kind === "bad-input" ? inTime() : Promise.reject(error));
    reply = await (slotsOf(open).length > LARGE_GRID_SLOTS ? inTime(LARGE_GRID_MS).catch(orLess) : inTime());
    const filled = reply.fills
      .map((rows) => withCells(open, (cell, place) => (cell.mark === EMPTY ? { mark: [...rows.join("")][place], filled: true } : cell)))
      .find((each) => `${toRows(each)}` !== `${toRows(puzzle)}`);
    if (filled) {
      commit({ ...desk.state.puzzle, cells: filled.cells });
      const stale = desk.isSetting() && staleSlots(desk.state.puzzle).length;
      const ofClues = stale
        ? `${counted(stale, "clue")} no longer ${stale > 1 ? "have their words, and are" : "has its word, and is"} marked.`
        : settled.size > 0 && "Words that have clues were kept.";
      return { status: ["Filled.", ofClues, hintsOf(reply)] };
    }
  }
  if (reply.fills.length) return { status: reply.complete ? "There is no other fill." : "No other fill was found in time." };
  markSlots("blocking", slotsOf(puzzle).filter(({ key }) => reply.blocked_by.includes(key)));
  return { status: [hintsOf(reply), reply.blocked_by.length > 0 && "The slots in the way are marked in red."], content: lastResort };
}

const everywhere = () => true;

function fill() {
  work("Filling…", (ask, commit) => {
    const { puzzle } = desk.state;
    const hasFilled = puzzle.cells.some((cell) => cell.filled);
    // A new seed may lead to the same fill, and asking for two cannot.
    const anew = [{ changes: everywhere }, { changes: everywhere, fills: 2 }];
    return refill(ask, commit, isFull(puzzle) ? anew : [...(hasFilled ? [{ changes: () => false }] : []), anew[0]]);
  });
}

// The word's filled letters go, or all of them if it was typed. A crossing that is typed or settled
// keeps its own, unless the setter then lets it change. The word's clue stays, to be marked as stale.
function refuse() {
  const [{ puzzle }, slot] = [desk.state, desk.slot()];
  const [word, near] = [wordIn(puzzle, slot), crossings(puzzle, slot)];
  const firm = placesOf(near.filter((other) => desk.settledSlots(puzzle).includes(other) || isAllTyped(puzzle, other)));
  const erased = (goes) => {
    const now = desk.state.puzzle;
    return { ...withoutLetters(now, (cell, place) => slot.places.includes(place) && goes(cell, place)), refused: [...new Set([...now.refused, word])] };
  };
  const regions = [near, [...near, ...near.flatMap((other) => crossings(puzzle, other))]].map(placesOf);
  const attempts = [...regions.map((region) => (place) => region.has(place)), everywhere];
  const force = () => {
    desk.edit(erased(everywhere));
    work("Filling…", (ask, commit) => refill(ask, commit, attempts.map((changes) => ({ changes, unsettles: true }))));
  };
  const lastResort = button({ click: force }, "Change the crossing words too");
  const without = erased((cell, place) => !firm.has(place) && (cell.filled || isAllTyped(puzzle, slot)));
  if (wordIn(without, slot)) return say(`Each letter of ${word.toUpperCase()} is one that you typed, or is in a word that has a clue.`, lastResort);
  desk.edit(without);
  const others = attempts.slice(1).map((changes) => ({ changes }));
  if (puzzle.cells.some((cell) => cell.filled)) work("Filling…", (ask, commit) => refill(ask, commit, others, firm.size > 0 && lastResort));
}

byId("fill").addEventListener("click", fill);
byId("refuse").addEventListener("click", refuse);
byId("keep").addEventListener("click", () => {
  const { places } = desk.slot();
  desk.edit(withCells(desk.state.puzzle, (cell, place) => (places.includes(place) ? { mark: cell.mark } : cell)));
});
