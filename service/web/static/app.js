// The frame: which tool is showing, and which dictionary it uses.

import { catalog, dictionaryName, send } from "./api.js";
import * as crossword from "./crossword.js";
import { byId, make, withoutAutocorrect } from "./dom.js";
import * as grid from "./grid.js";
import * as jumble from "./jumble.js";
import { current, remember } from "./state.js";
import * as unscramble from "./unscramble.js";

const TOOLS = new Map(Object.entries({ unscramble, crossword, jumble, grid }));
const tabs = document.querySelectorAll("nav a");

function restore() {
  const state = current();
  const tool = TOOLS.has(state.get("tool")) ? state.get("tool") : "unscramble";
  for (const tab of tabs) {
    const chosen = tab.dataset.tool === tool;
    tab.ariaCurrent = chosen ? "page" : null;
    byId(tab.dataset.tool).hidden = !chosen;
    if (chosen) document.title = `${tab.textContent} · Anagrid`;
  }
  listDictionaries();
  TOOLS.get(tool).restore(state);
}

// Each dictionary alone, each over the default one, and any other layers that the link names.
function listDictionaries() {
  const base = catalog.results.find((each) => each.name === catalog.default);
  const layers = catalog.results
    .filter((each) => base && each !== base && each.language === base.language)
    .map((each) => `${each.name},${base.name}`);
  const named = [catalog.default, dictionaryName()].filter((name) => name.includes(","));
  const names = new Set([...catalog.results.map((each) => each.name), ...layers, ...named]);
  const options = [...names].map((name) => make("option", { value: name }, name.replaceAll(",", " over ")));
  byId("dictionary").replaceChildren(...options);
  byId("dictionary").value = dictionaryName();
}

function go(changes) {
  remember(changes, true);
  restore();
}

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({ tool: tab.dataset.tool });
  });
}
byId("dictionary").addEventListener("change", ({ target }) => go({ dictionary: target.value }));
byId("sheet").addEventListener("click", ({ target }) => target === byId("sheet") && target.close());
addEventListener("popstate", restore);
document.querySelectorAll("input").forEach(withoutAutocorrect);

try {
  Object.assign(catalog, await send({ url: "v1/dictionaries" }));
} catch (error) {
  byId("trouble").textContent = `${error.message} Reload the page once that is mended.`;
}
restore();
if (matchMedia("(pointer: fine)").matches) document.querySelector("section:not([hidden]) input.big")?.focus();
