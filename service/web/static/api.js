// The public API, and nothing else.

import { problemInPlainWords } from "./plain.js";
import { current } from "./state.js";

export const MOST_RESULTS = 1000;
const LOOKUP_PATIENCE_MS = 15_000;
// A search may take 10 s, and a worker's first must load its data as well.
const SEARCH_PATIENCE_MS = 30_000;
const TRIES_WHILE_BUSY = 3;
const BUSY_PAUSE_MS = 1000;

export function bareRequest(path, parameters = {}, body = null) {
  const url = new URL(path, location.href);
  for (const [name, value] of Object.entries(parameters)) if (value) url.searchParams.set(name, value);
  return { url, body: body && !(body instanceof Blob) ? JSON.stringify(body) : body };
}

export const dictionary = () => current().get("dictionary");

export const filters = () => ({ hide: current().get("hide"), only: current().get("only") });

// A question to the chosen dictionary, with the chosen filters.
export const request = (route, parameters = {}, body = null) =>
  bareRequest(`v1/${route}`, { ...parameters, dictionary: dictionary(), ...filters() }, body);

// A request may have `following(reply, count)`, which gives the request for more, if there is any.
export function byCursor(route, parameters) {
  const following = ({ next }) => next && byCursor(route, { ...parameters, cursor: next });
  return { ...request(route, parameters), following };
}

// For a route with no cursor. `requestOf(limit)` is asked again with a higher limit.
export function byLimit(requestOf, limit) {
  const following = (_, count) =>
    count >= limit && limit < MOST_RESULTS && byLimit(requestOf, Math.min(limit * 3, MOST_RESULTS));
  return { ...requestOf(limit), following };
}

// A server is busy for a few seconds while its search workers load their data, so that is waited out.
export async function send(asked, signal, read) {
  for (let tries = 1; ; tries += 1) {
    try {
      return await sendOnce(asked, signal, read);
    } catch (error) {
      if (error.kind !== "overloaded" || tries === TRIES_WHILE_BUSY) throw error;
    }
    await new Promise((resume) => setTimeout(resume, BUSY_PAUSE_MS));
    signal.throwIfAborted();
  }
}

// An error has a message for a person. If the server sent it, it has the problem's `kind` too.
async function sendOnce({ url, body }, signal, read = (response) => response.json()) {
  const asking = new AbortController();
  const timer = setTimeout(() => asking.abort(), body ? SEARCH_PATIENCE_MS : LOOKUP_PATIENCE_MS);
  signal.addEventListener("abort", () => asking.abort());
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const post = body ? { method: "POST", body, headers: { "Content-Type": type } } : {};
  let problem;
  try {
    const response = await fetch(url, { signal: asking.signal, ...post });
    if (response.ok) return await read(response);
    problem = { ...(await response.json().catch(() => null)), status: response.status };
  } catch {
    throw new Error(asking.signal.aborted ? "The server is not answering." : "The server cannot be reached.");
  } finally {
    clearTimeout(timer);
  }
  const kind = problem.type?.split(":").at(-1);
  const isFinal = problem.status >= 400 && problem.status < 500 && problem.status !== 429 && kind !== "not-loaded";
  throw Object.assign(new Error(problemInPlainWords(kind, problem, url)), { kind, isFinal });
}

export function asCurl({ url, body }) {
  const quoted = (text) => `'${`${text}`.replaceAll("'", `'\\''`)}'`;
  return `curl ${quoted(url)}${body ? ` -H 'Content-Type: application/json' -d ${quoted(body)}` : ""}`;
}
