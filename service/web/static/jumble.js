// A whole Jumble: scrambles with their circles, and the final answer.

import { request } from "./api.js";
import { button, byId, counted, make, redraw, withoutAutocorrect } from "./dom.js";
import { Panel } from "./panel.js";
import { current, remember } from "./state.js";
import { wordList } from "./words.js";

const USUAL_ROWS = 4;
const MAX_ROWS = 10;
const MAX_LETTERS = 40;
const RIVALS_SHOWN = 4;
const EXAMPLE = { scramble: ["lorac:2,3", "dewil:1,5", "meago:2,3,4,5"], layout: "4 4" };

const layoutInput = byId("layout");
const finals = new Panel(byId("finals"), "Final answers");
let rows = [];

const lettersOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [];

class Row {
  // `saved` is letters:circles:answer, as in the URL.
  constructor(saved = "") {
    const [letters, circles = "", answer = ""] = saved.split(":");
    this.circles = new Set(circles.split(",").map(Number));
    this.answer = answer;
    this.input = withoutAutocorrect(make("input", { maxlength: MAX_LETTERS, input: () => this.#retyped() }));
    this.input.value = letters;
    this.remove = button({ class: "link", click: () => removeRow(this) }, "Remove");
    this.boxes = make("div", { class: "boxes" });
    this.rivals = make("div", { class: "rivals" });
    this.element = make("li", {}, this.input, this.remove, this.boxes, this.rivals);
  }

  get scramble() {
    const letters = lettersOf(this.input.value);
    const circles = letters.map((_, index) => index + 1).filter((place) => this.circles.has(place));
    return { letters: letters.join(""), circles, answer: this.answer || undefined };
  }

  get saved() {
    const { letters, circles } = this.scramble;
    return letters && `${letters}:${circles}:${this.answer}`.replace(/:+$/, "");
  }

  label(number) {
    this.name = `Scramble ${number}`;
    this.input.placeholder = this.name;
    this.input.setAttribute("aria-label", this.name);
    this.remove.setAttribute("aria-label", `Remove scramble ${number}`);
    this.#drawBoxes();
  }

  // `likeliest` is the unscrambling that the best final answer relies on.
  solved(entries, likeliest) {
    this.shown = this.answer || (entries.find(({ word }) => word === likeliest) ?? entries[0])?.letters;
    this.#drawBoxes();
    const pick = ({ letters }) => ({
      "aria-pressed": letters === this.answer,
      click: () => {
        this.answer = letters === this.answer ? "" : letters;
        changed();
      },
    });
    const none = !entries.length && !this.answer && make("p", { class: "status" }, "No word found.");
    redraw(this.rivals, none || (entries.length > 1 && wordList(entries.slice(0, RIVALS_SHOWN), pick)));
  }

  #retyped() {
    this.answer = this.shown = "";
    this.rivals.replaceChildren();
    this.#drawBoxes();
    changed();
  }

  // A box is kept while it is needed, so that a reply does not replace it in the middle of a tap.
  #drawBoxes() {
    const shown = [...(this.shown ?? "")];
    const count = lettersOf(this.input.value).length;
    const boxes = this.boxes.children;
    while (boxes.length > count) this.boxes.lastChild.remove();
    while (boxes.length < count) this.boxes.append(this.#newBox(boxes.length + 1));
    [...boxes].forEach((box, index) => {
      const letter = shown[index] ?? "";
      box.textContent = letter;
      box.setAttribute("aria-pressed", this.circles.has(index + 1));
      box.setAttribute("aria-label", `${this.name}, circle box ${index + 1}${letter && `, ${letter}`}`);
    });
  }

  #newBox(place) {
    const click = () => {
      if (!this.circles.delete(place)) this.circles.add(place);
      this.#drawBoxes();
      changed();
    };
    return button({ class: "box", click });
  }
}

export function restore(state) {
  rows = state.getAll("scramble").slice(0, MAX_ROWS).map((saved) => new Row(saved));
  if (!rows.length) rows = Array.from({ length: USUAL_ROWS }, () => new Row());
  layoutInput.value = state.get("layout") ?? "";
  drawRows();
  solve();
}

layoutInput.addEventListener("input", () => changed());
byId("add-scramble").addEventListener("click", () => {
  rows.push(new Row());
  drawRows();
  rows.at(-1).input.focus();
});
byId("jumble-example").addEventListener("click", () => {
  remember(EXAMPLE, true);
  restore(current());
});

function removeRow(row) {
  rows = rows.filter((other) => other !== row);
  drawRows();
  byId("add-scramble").focus();
  changed();
}

function drawRows() {
  rows.forEach((row, index) => row.label(index + 1));
  byId("scrambles").replaceChildren(...rows.map((row) => row.element));
  byId("add-scramble").disabled = rows.length >= MAX_ROWS;
}

function changed() {
  remember({ scramble: rows.map((row) => row.saved), layout: layoutInput.value });
  solve();
}

function solve() {
  const typed = rows.filter((row) => row.saved);
  const scrambles = typed.map((row) => row.scramble);
  const parts = layoutInput.value.match(/\d+|\p{L}[\p{L}'’]*/gu) ?? [];
  const layout = parts.map((part) => (/\d/.test(part) ? Number(part) : part));
  const wanted = layout.filter(Number.isInteger).reduce((sum, length) => sum + length, 0);
  const circled = scrambles.flatMap(({ circles }) => circles).length;
  const ready = wanted > 0 && wanted === circled;
  drawLayout(layout, []);
  if (!typed.length) return finals.clear();

  finals.ask(request("jumble", { limit: 20 }, { scrambles, layout: ready ? layout : undefined }), (reply) => {
    const [best] = reply.results;
    typed.forEach((row, index) => row.solved(reply.scrambles[index].results, best?.answers[index]));
    drawLayout(layout, best?.words ?? []);
    const item = ({ phrase, answers }) =>
      make("li", {}, make("strong", {}, phrase), make("span", { class: "help" }, `from ${answers.filter(Boolean).join(", ")}`));
    const sofar = `${counted(circled, "letter")} circled`;
    const waiting = wanted ? `${sofar}, but the final answer has ${wanted}.` : `${sofar}. Now give the final answer’s word lengths.`;
    return {
      status: !ready ? waiting : best ? "" : "No final answer found.",
      content: make("ol", { class: "ranked" }, reply.results.map(item)),
    };
  });
}

function drawLayout(layout, words) {
  const word = (part, index) => {
    if (!Number.isInteger(part)) return make("span", { class: "printed" }, part);
    const letters = [...(words[index] ?? "")];
    const box = (_, place) => make("span", { class: "box circled" }, letters[place]);
    return make("span", { class: "boxes" }, Array.from({ length: Math.min(part, MAX_LETTERS) }, box));
  };
  byId("layout-cells").replaceChildren(...layout.map(word));
}
