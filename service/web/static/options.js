// The dictionary, its layer and the filters. They live in the address, and are kept for the next visit.

import { bareRequest, send } from "./api.js";
import { catalog, layerNames, named } from "./catalog.js";
import { byId, make } from "./dom.js";
import { amend, current, step } from "./state.js";
import { stored } from "./storage.js";

const NAMES = ["dictionary", "only", "hide"];
const kinds = [...document.querySelectorAll("#options [data-kind]")];
const kept = stored("options");

export const chosenOptions = () => Object.fromEntries(NAMES.map((name) => [name, current().get(name)]));

// An address that asks anything is followed as it stands.
export function recallOptions() {
  if ([...current().keys()].every((name) => name === "tool")) amend(Object.fromEntries(NAMES.map((name) => [name, kept.read()?.[name]])));
}

export function onOptions(listener) {
  const choose = (options) => {
    kept.write(options);
    step(options);
    listener();
  };
  byId("options").addEventListener("change", ({ target }) => choose(fromControls(target)));
  byId("reset-options").addEventListener("click", () => {
    byId("show-options").focus();
    choose({ dictionary: "", only: "", hide: "" });
  });
}

function fromControls(changed) {
  const layer = changed === byId("dictionary") ? "" : byId("layer").value;
  const dictionary = [layer, byId("dictionary").value].filter(Boolean).join(",");
  return {
    dictionary: dictionary === catalog.default ? "" : dictionary,
    only: byId("real-words").checked ? "standard" : "",
    hide: kinds.filter((box) => !box.checked && !box.disabled).map((box) => box.dataset.kind).join(","),
  };
}

// Drops what this server, or this page, does not know.
function tidy() {
  const state = current();
  const hidden = state.get("hide")?.split(",") ?? [];
  const unknown = catalog.results.length && state.get("dictionary")?.split(",").find((name) => !named(name));
  byId("unknown").textContent = unknown ? `There is no dictionary named “${unknown}” here, so ${catalog.default} is used.` : "";
  if (unknown && kept.read()?.dictionary === state.get("dictionary")) kept.write({ ...kept.read(), dictionary: "" });
  amend({
    ...(unknown && { dictionary: "" }),
    only: state.get("only") === "standard" && "standard",
    hide: kinds.map((box) => box.dataset.kind).filter((kind) => hidden.includes(kind)).join(","),
  });
}

export function showOptions() {
  tidy();
  const [base, layer] = [layerNames().at(-1), layerNames().slice(0, -1).join(",")];
  const partners = catalog.results.filter(({ name, language }) => name !== base && language === named(base)?.language);
  const option = (value) => make("option", { value }, value.replaceAll(",", " over ") || "Nothing");
  byId("dictionary").replaceChildren(...catalog.results.map(({ name }) => option(name)));
  byId("layer").replaceChildren(...[...new Set(["", ...partners.map(({ name }) => name), layer])].map(option));
  [byId("dictionary").value, byId("layer").value] = [base, layer];
  byId("layer").disabled = byId("layer").length === 1;

  const { dictionary, only, hide } = chosenOptions();
  const hidden = hide?.split(",") ?? [];
  byId("real-words").checked = Boolean(only);
  for (const box of kinds) [box.checked, box.disabled] = [!only && !hidden.includes(box.dataset.kind), Boolean(only)];
  const inForce = [dictionary?.replaceAll(",", " over "), only && "real words only", ...hidden.map((kind) => `no ${kind}s`)];
  byId("in-force").hidden = !inForce.some(Boolean);
  byId("in-force").firstElementChild.textContent = `Using: ${inForce.filter(Boolean).join(" · ")}`;
}

// A list may have been loaded since the page was. If the server does not answer, the old ones stay.
async function refresh() {
  const before = JSON.stringify(catalog);
  Object.assign(catalog, await send(bareRequest("v1/dictionaries"), new AbortController().signal).catch(() => ({})));
  if (JSON.stringify(catalog) !== before) showOptions();
}

byId("show-options").addEventListener("click", ({ target }) => {
  byId("options").hidden = !byId("options").hidden;
  target.setAttribute("aria-expanded", !byId("options").hidden);
  if (!byId("options").hidden) refresh();
});
addEventListener("focus", () => byId("options").hidden || refresh());
