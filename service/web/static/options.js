// The dictionary, its layer and the filters. They live in the address, and are kept for the next visit.

import { catalog, layerNames, named } from "./catalog.js";
import { byId, make } from "./dom.js";
import { amend, current, step, stored } from "./state.js";

const NAMES = ["dictionary", "only", "hide"];
const kinds = [...document.querySelectorAll("#options [data-kind]")];
const kept = stored("localStorage", "options");

export const chosenOptions = () => Object.fromEntries(NAMES.map((name) => [name, current().get(name)]));

// A link that names any option is followed as it stands.
export function recallOptions() {
  if (!NAMES.some((name) => current().has(name))) amend(Object.fromEntries(NAMES.map((name) => [name, kept.read()?.[name]])));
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

byId("show-options").addEventListener("click", ({ target }) => {
  byId("options").hidden = !byId("options").hidden;
  target.setAttribute("aria-expanded", !byId("options").hidden);
});
