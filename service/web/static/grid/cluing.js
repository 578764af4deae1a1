// Clues for a whole grid in one step. Those that the setter has written stay.

import { request } from "../api.js";
import { readsClues } from "../catalog.js";
import { byId, counted, on } from "../dom.js";
import { hintsOf } from "../panel.js";
import * as desk from "./desk.js";
import { toApi } from "./marks.js";
import { say, work } from "./outcome.js";
import { cluesByKey, isFull, slotsOf, toRows, withClue } from "./puzzle.js";

const unclued = (puzzle) => slotsOf(puzzle).filter(({ id }) => !puzzle.clues[id]?.trim());

desk.onChange(() => (byId("clue-all").disabled = !readsClues() || !unclued(desk.state.puzzle).length));

on("clue-all", "click", () => {
  if (!isFull(desk.state.puzzle)) return say("Fill the grid first, so that every slot has a word to clue.");
  work("Writing clues…", async (ask, commit) => {
    const { puzzle } = desk.state;
    const body = { rows: toRows(puzzle), cells: toApi(puzzle), clues: cluesByKey(puzzle), difficulty: byId("difficulty").value || undefined };
    const reply = await ask(request("make/crossword", {}, body));
    const slots = unclued(desk.state.puzzle);
    commit(slots.reduce((before, slot) => withClue(before, slot, reply.clues[slot.key]), desk.state.puzzle));
    return { status: [`Wrote ${counted(slots.length, "clue")}. Tap one to change it.`, hintsOf(reply)] };
  });
});
