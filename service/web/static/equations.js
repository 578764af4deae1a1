// Word equations: patterns that share variables.

import { byLimit, request } from "./api.js";
import { byId, help, make, onExample } from "./dom.js";
import { Panel } from "./panel.js";
import { current, remember, step } from "./state.js";
import { phraseButton } from "./words.js";

// Half an equation is usually a mistake, or a costly search.
const TYPING_MS = 400;

const input = byId("equation");
const solutions = new Panel(byId("solutions"), "Solutions");
const keyOf = ({ words }) => words.join(" · ");

export function restore(state) {
  input.value = state.get("equation") ?? "";
  solve(0);
}

input.addEventListener("input", () => {
  remember({ equation: input.value });
  solve(TYPING_MS);
});

onExample(byId("equation-examples"), (equation) => {
  step({ equation });
  restore(current());
});

function solve(wait) {
  const query = input.value.trim();
  if (!query) return solutions.clear();
  solutions.ask(byLimit((limit) => request("equations", { query, limit }), 12), draw, { wait, keyOf });
}

function draw(found) {
  const values = ({ variables }) => Object.entries(variables).map(([name, value]) => `${name} = ${value}`).join(", ");
  const item = (each) => make("li", {}, phraseButton(keyOf(each), each.words), help(values(each)));
  return {
    status: found.length ? "" : "No words satisfy it.",
    content: make("ul", { class: found.some(values) ? "ranked" : "words" }, found.map(item)),
  };
}
