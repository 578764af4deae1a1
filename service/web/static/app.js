// The frame: which tool is showing.

import { bareRequest, send } from "./api.js";
import { catalog } from "./catalog.js";
import * as crossword from "./crossword.js";
import { byId, withoutAutocorrect } from "./dom.js";
import * as equations from "./equations.js";
import { onFileDropped } from "./grid/files.js";
import * as grid from "./grid/grid.js";
import * as jumble from "./jumble.js";
import { dismissNotice } from "./notice.js";
import { onOptions, recallOptions, showOptions } from "./options.js";
import { Panel } from "./panel.js";
import * as rhymes from "./rhymes.js";
import { current, onTravel, step } from "./state.js";
import * as unscramble from "./unscramble.js";

const TOOLS = new Map(Object.entries({ unscramble, crossword, jumble, grid, rhymes, equations }));
const tabs = document.querySelectorAll("nav a");

function restore() {
  dismissNotice();
  showOptions();
  const state = current();
  const tool = TOOLS.has(state.get("tool")) ? state.get("tool") : "unscramble";
  document.body.dataset.tool = tool;
  for (const tab of tabs) {
    const chosen = tab.dataset.tool === tool;
    tab.ariaCurrent = chosen ? "page" : null;
    byId(tab.dataset.tool).hidden = !chosen;
    if (chosen) document.title = `${tab.textContent} · Anagrid`;
    if (chosen) showMoreTools(tab.classList.contains("extra"));
  }
  TOOLS.get(tool).restore(state);
}

function go(tool) {
  step({ tool });
  restore();
}

const showMoreTools = (shown) => byId("more-tools").setAttribute("aria-expanded", shown);

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(tab.dataset.tool);
  });
}
byId("more-tools").addEventListener("click", ({ target }) => showMoreTools(target.getAttribute("aria-expanded") !== "true"));
document.querySelectorAll("input:not([type], .prose)").forEach(withoutAutocorrect);
onTravel(restore);
onOptions(restore);
onFileDropped(() => go("grid"));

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
