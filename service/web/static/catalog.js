// What the server has loaded, and which of it the page is using.

import { current } from "./state.js";

// What /v1/dictionaries said.
export const catalog = { default: "", results: [], clue_banks: [] };

export const named = (name) => catalog.results.find((each) => each.name === name);

// The topmost first.
export const layerNames = () => (current().get("dictionary") || catalog.default).split(",");

export const language = () => named(layerNames().at(-1))?.language;
export const hasDefinitions = () => layerNames().some((name) => named(name)?.definitions);
export const hasClues = () => [...catalog.clue_banks, catalog.clue_book].some((each) => each && each.language === language());

// With no catalog there is no telling, so the server is left to say.
export const readsClues = () => !language() || hasDefinitions() || hasClues();
