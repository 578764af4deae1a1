// The public API, and nothing else.

import { current } from "./state.js";

// What /v1/dictionaries said.
export const catalog = { default: "", results: [] };

export const dictionaryName = () => current().get("dictionary") || catalog.default;

export const hasDefinitions = () =>
  catalog.results.some((each) => dictionaryName().split(",").includes(each.name) && each.definitions);

export function request(route, parameters = {}, body = null) {
  const url = new URL(`v1/${route}`, location.href);
  for (const [name, value] of Object.entries({ ...parameters, dictionary: current().get("dictionary") })) {
    if (value) url.searchParams.set(name, value);
  }
  return { url, body: body && JSON.stringify(body) };
}

export async function send({ url, body }, signal) {
  const post = body ? { method: "POST", body, headers: { "Content-Type": "application/json" } } : {};
  const response = await fetch(url, { signal, ...post }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const message = reply?.detail ?? `The server replied ${response.status}.`;
  throw Object.assign(new Error(message), { badInput: response.status === 422 });
}

export function asCurl({ url, body }) {
  const quoted = (text) => `'${`${text}`.replaceAll("'", `'\\''`)}'`;
  return `curl ${quoted(url)}${body ? ` -H 'Content-Type: application/json' -d ${quoted(body)}` : ""}`;
}
