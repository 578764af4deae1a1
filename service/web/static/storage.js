// What outlives the address. A browser may refuse its storage, and the page works without it.

import { amend, current } from "./state.js";

const PREFIX = "anagrid.";

function attempt(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

// `write` gives true if it worked.
export const stored = (name) => ({
  read: () => attempt((place) => JSON.parse(place.getItem(PREFIX + name))),
  write: (value) => attempt((place) => (place.setItem(PREFIX + name, JSON.stringify(value)), true)),
  remove: () => attempt((place) => place.removeItem(PREFIX + name)),
});

export const storedNames = () =>
  (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));

// `listener(name)` hears of what another tab has stored.
export const onStored = (listener) => addEventListener("storage", ({ key }) => listener(key?.slice(PREFIX.length)));

// Some parameters of the address, kept for a visit that brings none of them.
export function draft(name, parameters) {
  const kept = stored(name);
  return {
    keep: () => kept.write(Object.fromEntries(parameters.map((each) => [each, current().getAll(each)]))),
    recall: () => parameters.some((each) => current().has(each)) || amend(kept.read() ?? {}),
  };
}
