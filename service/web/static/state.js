// The page's state is its address, so links and Back work.

const PAUSE_MS = 1500;
// Proxies refuse long addresses, so a larger state goes after the #, which is never sent.
const LONGEST_QUERY = 2000;
let lastChange = -Infinity;
let retry;
let show;
let state = fromAddress();

function fromAddress() {
  return new URLSearchParams(location.search || location.hash.slice(1));
}

export const current = () => new URLSearchParams(state);

export function changed(parameters, changes) {
  const result = new URLSearchParams(parameters);
  for (const [name, value] of Object.entries(changes)) {
    result.delete(name);
    for (const each of [value].flat()) if (each) result.append(name, each);
  }
  return result;
}

export function addressOf(parameters) {
  const text = `${parameters}`;
  return new URL(location.pathname + (text && (text.length > LONGEST_QUERY ? "#" : "?")) + text, location.href).href;
}

// A burst of typing is one step in the history.
export function remember(changes) {
  if (write(changes, performance.now() - lastChange > PAUSE_MS)) lastChange = performance.now();
}

// A step of its own.
export function step(changes) {
  write(changes, true);
  lastChange = -Infinity;
}

// A step to another tool or puzzle, which the page then shows.
export function go(changes) {
  step(changes);
  show();
}

export const onGo = (listener) => (show = listener);

// No step at all.
export const amend = (changes) => write(changes, false);

function write(changes, isStep) {
  const before = `${state}`;
  state = changed(state, changes);
  if (`${state}` === before) return false;
  // The step of an open sheet is reused, so that Back does not stop at it.
  showInAddress(isStep && !history.state?.sheet ? "pushState" : "replaceState");
  return true;
}

// Some browsers refuse to change the address as fast as a held key repeats.
function showInAddress(how) {
  clearTimeout(retry);
  try {
    history[how](null, "", addressOf(state));
  } catch {
    retry = setTimeout(() => showInAddress(how), PAUSE_MS);
  }
}

// Closing a sheet is a step back too, and changes nothing.
export function onTravel(listener) {
  addEventListener("popstate", () => {
    const before = `${state}`;
    [state, lastChange] = [fromAddress(), -Infinity];
    if (`${state}` !== before) listener();
  });
}

// Text that a glance at an address cannot read, such as a puzzle's answers. It is no secret.
export const veiled = (value) => btoa(encodeURIComponent(JSON.stringify(value)).replace(/%(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16))));

export function unveiled(text) {
  try {
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))));
  } catch {
    return null;
  }
}
