// Where solving, filling and files say how they went.

import { byId } from "../dom.js";
import { Panel } from "../panel.js";
import { markSlots } from "./board.js";
import * as desk from "./desk.js";

const panel = new Panel(byId("outcome"));
let isOwnChange = false;

// Any other edit stops the work, whose result would be for a grid that is gone.
desk.onChange((edited) => {
  if (!edited || isOwnChange) return;
  panel.clear();
  markSlots("blocking", []);
});

// `task(ask, commit)` calls `commit` with the puzzle that it has made, and any notice of loss.
export function work(doing, task) {
  const commit = (puzzle, notice) => {
    isOwnChange = true;
    desk.replace(puzzle, notice);
    isOwnChange = false;
  };
  markSlots("blocking", []);
  panel.run((ask) => task(ask, commit), { doing });
}
