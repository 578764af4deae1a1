// The frame: which tool is showing.

import { bareRequest } from "./api.js";
import * as board from "./board.js";
import { catalog } from "./catalog.js";
import * as crossword from "./crossword.js";
import { byId, withoutAutocorrect } from "./dom.js";
import * as equations from "./equations.js";
import { onFileDropped } from "./grid/files.js";
import * as grid from "./grid/grid.js";
import * as jumble from "./jumble.js";
import * as make from "./make/make.js";
import * as play from "./make/play.js";
import { dismissNotice } from "./notice.js";
import { onOptions, recallOptions, showOptions } from "./options.js";
import { Panel } from "./panel.js";
import * as rhymes from "./rhymes.js";
import { current, go, onGo, onTravel } from "./state.js";
import * as unscramble from "./unscramble.js";
import * as wordle from "./wordle.js";

const TOOLS = new Map(Object.entries({ unscramble, crossword, jumble, grid, make, play, wordle, board, rhymes, equations }));
const tabs = document.querySelectorAll("nav a");

function restore() {
  dismissNotice();
  showOptions();
  const state = current();
  const tool = TOOLS.has(state.get("tool")) ? state.get("tool") : "unscramble";
  document.body.dataset.tool = tool;
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.dataset.tool !== tool;
  for (const tab of tabs) {
    const chosen = tab.dataset.tool === tool;
    tab.ariaCurrent = chosen ? "page" : null;
    if (chosen) document.title = `${tab.textContent} · Anagrid`;
  }
  showMoreTools(Boolean(document.querySelector("nav .extra[aria-current]")));
  TOOLS.get(tool).restore(state);
}

const showMoreTools = (shown) => byId("more-tools").setAttribute("aria-expanded", shown);

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({ tool: tab.dataset.tool });
  });
}
byId("more-tools").addEventListener("click", ({ target }) => showMoreTools(target.getAttribute("aria-expanded") !== "true"));
document.querySelectorAll("input:not([type], .prose)").forEach(withoutAutocorrect);
onTravel(restore);
onOptions(restore);
onGo(restore);
onFileDropped(() => go({ tool: "grid" }));

function start() {
  restore();
  if (matchMedia("(pointer: fine)").matches) document.querySelector("section:not([hidden]) input.big")?.focus();
  return {};
}

recallOptions();
new Panel(byId("trouble")).run(
  async (ask) => {
    Object.assign(catalog, await ask(bareRequest("v1/dictionaries")));
    return start();
  },
  { doing: "Waiting for the server…", failed: start },
);
