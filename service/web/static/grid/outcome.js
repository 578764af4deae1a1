// Where solving, filling and files say how they went.

import { button, byId } from "../dom.js";
import { Panel } from "../panel.js";
import { markSlots } from "./board.js";
import * as desk from "./desk.js";
import { shapeOf, toRows } from "./puzzle.js";

const panel = new Panel(byId("outcome"));
let isOwnChange = false;
let running = null;

// What a piece of work rests on. It goes on through any other change, such as a new title.
const LETTERS = (puzzle) => `${puzzle.id} ${shapeOf(puzzle)} ${toRows(puzzle)}`;
export const SHAPE = (puzzle) => `${puzzle.id} ${shapeOf(puzzle)} ${desk.isSetting()}`;
export const NOTHING = () => "";

desk.onChange((edited) => {
  if (!edited || isOwnChange || (running && running.basis === running.restsOn(desk.state.puzzle))) return;
  const stopped = running;
  running = null;
  markSlots("blocking", []);
  if (stopped) panel.clear(`${stopped.doing.replace("…", "")} stopped, since the grid changed.`, button({ click: stopped.again }, "Try again"));
  else panel.clear();
});

export const say = (status, content) => ((running = null), panel.clear(status, content));

// `task(ask, commit)` calls `commit` with the puzzle that it has made, and any notice of loss. It must
// make that from the desk's puzzle as it then is.
export function work(doing, task, restsOn = LETTERS) {
  const commit = (puzzle, notice) => {
    isOwnChange = true;
    desk.replace(puzzle, notice);
    isOwnChange = false;
  };
  const start = (ask) => {
    const own = (running = { doing, restsOn, basis: restsOn(desk.state.puzzle), again: () => work(doing, task, restsOn) });
    return task(ask, commit).finally(() => running === own && (running = null));
  };
  markSlots("blocking", []);
  panel.run(start, { doing });
}
