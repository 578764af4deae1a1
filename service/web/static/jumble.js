// A whole Jumble: its scrambles, its caption, and the final answer.

import { byLimit, request } from "./api.js";
import { byId, counted, help, make } from "./dom.js";
import { dismissNotice, notify } from "./notice.js";
import { Panel } from "./panel.js";
import { MOST_BOXES, Scramble } from "./scramble.js";
import { current, remember, step } from "./state.js";
import { phraseButton } from "./words.js";

const USUAL_ROWS = 4;
const MAX_ROWS = 10;
// It limits each scramble's words too, and no scramble of the built-in dictionary has more.
const FIRST_LIMIT = 20;
const CAPTION_TYPING_MS = 600; // reading a caption takes a second of the server's time
const EXAMPLE = { scramble: ["lorac:2,3", "dewil:1,5", "meago:2,3,4,5"], layout: "4 4", caption: "" };

const [layoutInput, captionInput] = ["layout", "caption"].map(byId);
const finals = new Panel(byId("finals"), "Final answers");
let rows = [];

const newRow = (saved = "") => new Scramble(saved, changed, removeRow);

export function restore(state) {
  rows = state.getAll("scramble").slice(0, MAX_ROWS).map((saved) => newRow(saved));
  if (!rows.length) rows = Array.from({ length: USUAL_ROWS }, () => newRow());
  layoutInput.value = state.get("layout") ?? "";
  captionInput.value = state.get("caption") ?? "";
  drawRows();
  solve();
}

layoutInput.addEventListener("input", () => changed());
captionInput.addEventListener("input", () => changed(CAPTION_TYPING_MS));
byId("add-scramble").addEventListener("click", () => {
  dismissNotice();
  rows.push(newRow());
  drawRows();
  rows.at(-1).input.focus();
});
byId("jumble-example").addEventListener("click", () => {
  const before = [rows, layoutInput.value, captionInput.value];
  step(EXAMPLE);
  restore(current());
  if (before[0].some((row) => row.saved)) notify("The example has replaced your Jumble.", () => putBack(...before));
});

function removeRow(row) {
  const before = rows;
  rows = rows.filter((other) => other !== row);
  drawRows();
  byId("add-scramble").focus();
  changed();
  if (row.saved) notify(`Removed ${row.asked.letters.toUpperCase()}.`, () => putBack(before));
}

function putBack(earlierRows, layout = layoutInput.value, caption = captionInput.value) {
  [rows, layoutInput.value, captionInput.value] = [earlierRows, layout, caption];
  drawRows();
  changed();
}

function drawRows() {
  rows.forEach((row, index) => row.label(index + 1));
  byId("scrambles").replaceChildren(...rows.map((row) => row.element));
  byId("add-scramble").disabled = rows.length >= MAX_ROWS;
}

function changed(wait) {
  dismissNotice();
  remember({ scramble: rows.map((row) => row.saved), layout: layoutInput.value, caption: captionInput.value });
  solve(wait);
}

function solve(wait) {
  const typed = rows.filter((row) => row.saved && !row.hasBlank);
  const isWhole = !rows.some((row) => row.hasBlank);
  const scrambles = typed.map((row) => row.asked);
  const parts = layoutInput.value.match(/\d+|\p{L}[\p{L}'’]*/gu) ?? [];
  const layout = parts.map((part) => (/\d/.test(part) ? Number(part) : part));
  const wanted = layout.filter(Number.isInteger).reduce((sum, length) => sum + length, 0);
  const circled = scrambles.flatMap(({ circles }) => circles).length;
  const ready = isWhole && wanted > 0 && wanted === circled;
  drawLayout(layout, []);
  if (!typed.length) return finals.clear();

  const body = { scrambles, ...(ready && { layout, caption: captionInput.value.trim() || undefined }) };
  const draw = (found, reply) => {
    const [best] = found;
    typed.forEach((row, index) => row.solved(reply.scrambles[index].results, best?.answers[index]));
    drawLayout(layout, best?.words ?? []);
    const sofar = `${counted(circled, "letter")} circled`;
    const waiting = wanted ? `${sofar}, but the final answer has ${wanted}.` : `${sofar}. Now give the final answer’s word lengths.`;
    return {
      status: !isWhole ? "The final answer needs every scramble’s letters." : !ready ? waiting : best ? "" : "No final answer found. Check the circles and the word lengths.",
      content: make("ol", { class: "ranked" }, found.map(drawFinal)),
    };
  };
  const search = (limit) => request("jumble", { limit }, body);
  finals.ask(byLimit(search, FIRST_LIMIT), draw, { wait, keyOf: ({ phrase }) => phrase });
}

function drawFinal({ phrase, words, answers, pun_on: pun }) {
  const notes = [pun && `a pun on “${pun}”`, `from ${answers.filter(Boolean).join(", ")}`];
  return make("li", {}, phraseButton(phrase, words), help(notes.filter(Boolean).join(" · ")));
}

function drawLayout(layout, words) {
  const word = (part, index) => {
    if (!Number.isInteger(part)) return make("span", { class: "printed" }, part);
    const letters = [...(words[index] ?? "")];
    const box = (_, place) => make("span", { class: "box circled" }, letters[place]);
    return make("span", { class: "boxes" }, Array.from({ length: Math.min(part, MOST_BOXES) }, box));
  };
  byId("layout-cells").replaceChildren(...layout.map(word));
}
