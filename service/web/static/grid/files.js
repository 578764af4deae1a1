// A puzzle's ways in and out: files, links and paper.

import { bareRequest } from "../api.js";
import { button, byId, download, on, usualPaper } from "../dom.js";
import { chosenOptions } from "../options.js";
import { hintsOf } from "../panel.js";
import { copy } from "../sheet.js";
import { addressOf, amend, changed } from "../state.js";
import * as desk from "./desk.js";
import { fromReply, toRequest } from "./layers.js";
import { solvingLink, toLink } from "./link.js";
import { NOTHING, work } from "./outcome.js";
import { hasWork, slotsOf } from "./puzzle.js";
import { staleSlots } from "./setting.js";

// A solver gets the grid with any letters so far, and a setter the file's answers.
function open(chosen) {
  const task = async (ask, commit) => {
    const reply = await ask(bareRequest("v1/puzzles/read", {}, chosen));
    const before = desk.state.puzzle;
    amend({ suggest: "" });
    commit({ ...fromReply(reply), published: Boolean(reply.solution) || !desk.isSetting() });
    return { status: [`Opened ${chosen.name}.`, hasWork(before) && desk.isKept() && "The last one is in My puzzles.", hintsOf(reply)] };
  };
  work("Opening…", task, NOTHING);
}

function save(format, acceptsLoss = false) {
  const task = async (ask) => {
    const { puzzle, fixed } = desk.state;
    const [body, parameters] = [toRequest(puzzle, fixed), { format, paper: usualPaper() }];
    // Paper is not expected to hold a player's letters.
    const { losses } = acceptsLoss || format === "pdf" ? { losses: [] } : await ask(bareRequest("v1/puzzles/write", { format, dry_run: true }, body));
    if (losses.length) {
      const content = button({ click: () => save(format, true) }, "Save anyway");
      return { status: `A .${format} file would lack the puzzle’s ${losses.join(", ")}.`, content };
    }
    const name = download(await ask(bareRequest("v1/puzzles/write", parameters, body), (reply) => reply.blob()), puzzle.title, format);
    const [unclued, stale] = [slotsOf(puzzle).length - Object.keys(body.clues).length, desk.isSetting() && staleSlots(puzzle).length];
    return { status: [`Saved ${name}.`, unclued > 0 && `Clues still to write: ${unclued}.`, stale > 0 && `Clues that were for other words: ${stale}.`] };
  };
  work("Saving…", task, NOTHING);
}

const copyLink = (link) => copy(addressOf(changed("tool=grid", { ...chosenOptions(), ...link })), "the link");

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

on("open", "click", () => byId("file").click());
on("file", "change", ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = ""; // so that the same file can be opened again
});
for (const format of ["puz", "ipuz", "jpz", "xd", "pdf"]) on(`save-${format}`, "click", () => save(format));
on("copy-link", "click", () => copyLink({ ...desk.switches(), ...toLink(desk.state.puzzle) }));
on("copy-solving-link", "click", () => copyLink({ cryptic: desk.switches().cryptic, ...solvingLink(desk.state.puzzle) }));
on("print", "click", () => printGrid(false));
on("print-blank", "click", () => printGrid(true));
addEventListener("afterprint", () => byId("grid").classList.remove("blank-on-paper"));
