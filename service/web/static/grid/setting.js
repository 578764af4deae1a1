// Which word each of a setter's clues was written for. Nothing here touches the page.
//
// `cluedFor` has that word, by slot id. A clue is *stale* while its slot holds another.

import { slotsOf, wordIn } from "./puzzle.js";

export const isStale = (puzzle, slot) =>
  Boolean(puzzle.clues[slot.id] && puzzle.cluedFor[slot.id] && wordIn(puzzle, slot) && wordIn(puzzle, slot) !== puzzle.cluedFor[slot.id]);

export const staleSlots = (puzzle) => slotsOf(puzzle).filter((slot) => isStale(puzzle, slot));

// A clue that has no word yet takes the first that fills its slot.
export function withCluesTied(puzzle) {
  const untied = slotsOf(puzzle).filter((slot) => puzzle.clues[slot.id] && !puzzle.cluedFor[slot.id] && wordIn(puzzle, slot));
  return untied.length ? { ...puzzle, cluedFor: { ...puzzle.cluedFor, ...Object.fromEntries(untied.map((slot) => [slot.id, wordIn(puzzle, slot)])) } } : puzzle;
}
