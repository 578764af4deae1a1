// The puzzles that this browser keeps. Each is a record of { puzzle, switches, time }.
//
// People's work is in these records, so a later release must still read them.

import { onStored, stored, storedNames } from "../storage.js";
import { hasWork } from "./puzzle.js";

const PREFIX = "puzzle.";
const place = (id) => stored(PREFIX + id);

export const recordOf = (id) => place(id).read();
export const forget = (id) => place(id).remove();
export const putBack = (record) => place(record.puzzle.id).write(record);

// The latest first.
export const records = () =>
  storedNames()
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => stored(name).read())
    .filter((record) => record?.puzzle)
    .sort((a, b) => b.time - a.time);

// Gives false if the browser would not take it. Nothing is ever dropped to make room.
export function keep(puzzle, switches) {
  if (hasWork(puzzle)) return Boolean(putBack({ puzzle, switches, time: Date.now() }));
  forget(puzzle.id);
  return true;
}

// `listener(id)` hears of a change in another tab.
export const onKeptElsewhere = (listener) => onStored((name) => name?.startsWith(PREFIX) && listener(name.slice(PREFIX.length)));
