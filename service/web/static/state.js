// The page's state is its URL's query string, so links and Back work.

const PAUSE_MS = 1500;
let lastChange = -Infinity;

export const current = () => new URLSearchParams(location.search);

// A burst of typing is one step in the history. `step` forces a new one.
export function remember(changes, step = false) {
  const state = current();
  for (const [name, value] of Object.entries(changes)) {
    state.delete(name);
    for (const each of [value].flat()) if (each) state.append(name, each);
  }
  if (`${state}` === `${current()}`) return;
  const fresh = step || performance.now() - lastChange > PAUSE_MS;
  history[fresh ? "pushState" : "replaceState"](null, "", `?${state}`);
  lastChange = step ? -Infinity : performance.now();
}

addEventListener("popstate", () => (lastChange = -Infinity));
