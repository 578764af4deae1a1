// A puzzle's ways in and out: files, links and paper.

import { bareRequest } from "../api.js";
import { byId, make } from "../dom.js";
import { chosenOptions } from "../options.js";
import { hintsOf } from "../panel.js";
import { copy } from "../sheet.js";
import { addressOf, amend, changed, current } from "../state.js";
import * as desk from "./desk.js";
import { toLink } from "./link.js";
import { work } from "./outcome.js";
import { EMPTY, cluesByKey, fromRows, isLetter, slotsOf, toRows, withoutLetters } from "./puzzle.js";
import { select } from "./typing.js";

const UNFINISHED = "A file needs every cell filled, or none. To keep unfinished work, copy its link.";

// A solver gets the empty grid, and a setter the file's answers too.
function open(file) {
  work("Opening…", async (ask, commit) => {
    const reply = await ask(bareRequest("v1/puzzles/read", {}, file));
    const { title, author, rows, solution } = reply;
    const details = desk.isSetting() ? { title, author } : { title, author, solution, published: true };
    const puzzle = fromRows((desk.isSetting() && solution) || rows, details);
    const clues = Object.fromEntries(slotsOf(puzzle).map(({ id, key }) => [id, reply.clues[key] ?? ""]));
    const before = desk.state.puzzle;
    const hadWork = before.cells.some(isLetter) || Object.values(before.clues).some(Boolean);
    amend({ suggest: "" });
    commit({ ...puzzle, clues }, hadWork && `${file.name} has replaced the grid.`);
    desk.apply(select(desk.state, slotsOf(desk.state.puzzle)[0]));
    return { status: [`Opened ${file.name}.`, hintsOf(reply)] };
  });
}

function save(format) {
  work("Saving…", async (ask) => {
    const { puzzle } = desk.state;
    const isFull = puzzle.cells.every(({ mark }) => mark !== EMPTY);
    const solution = desk.state.fixed ? puzzle.solution : isFull ? toRows(puzzle) : null;
    if (!desk.state.fixed && !isFull && puzzle.cells.some(isLetter)) return { status: UNFINISHED, isError: true };
    const clues = cluesByKey(puzzle);
    const body = { title: puzzle.title, author: puzzle.author, rows: toRows(puzzle, () => false), clues, solution };
    const href = URL.createObjectURL(await ask(bareRequest("v1/puzzles/write", { format }, body), (reply) => reply.blob()));
    const download = `${puzzle.title.match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "puzzle"}.${format}`;
    make("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const unclued = slotsOf(puzzle).length - Object.keys(clues).length;
    return { status: [`Saved ${download}.`, unclued > 0 && `Clues still to write: ${unclued}.`] };
  });
}

function copyLink(puzzle, switches) {
  const state = changed("tool=grid", { ...chosenOptions(), ...switches, ...toLink(puzzle) });
  copy(addressOf(state), "the link");
}

function printGrid(isBlank) {
  byId("grid").classList.toggle("blank-on-paper", isBlank);
  print();
}

// `before` brings the Grid tool to the front.
export function onFileDropped(before) {
  const hasFile = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    before();
    open(event.dataTransfer.files[0]);
  });
}

byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = ""; // so that the same file can be opened again
});
for (const format of ["puz", "ipuz"]) byId(`save-${format}`).addEventListener("click", () => save(format));
byId("copy-link").addEventListener("click", () => {
  copyLink(desk.state.puzzle, Object.fromEntries(["mode", "asymmetric", "cryptic"].map((name) => [name, current().get(name)])));
});
byId("copy-blank-link").addEventListener("click", () => {
  copyLink({ ...withoutLetters(desk.state.puzzle), refused: [], published: true }, { cryptic: current().get("cryptic") });
});
byId("print").addEventListener("click", () => printGrid(false));
byId("print-blank").addEventListener("click", () => printGrid(true));
addEventListener("afterprint", () => byId("grid").classList.remove("blank-on-paper"));
