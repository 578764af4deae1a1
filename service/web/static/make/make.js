// Making a puzzle: the form, the puzzle as it will be, and its ways out.

import { bareRequest, request } from "../api.js";
import { button, byId, download, make, on, setValue, usualPaper } from "../dom.js";
import { NO_PUZZLE, solvingLink, toLink } from "../grid/link.js";
import { fromReply, forMode } from "../grid/layers.js";
import { Panel, hintsOf } from "../panel.js";
import { copy } from "../sheet.js";
import { addressOf, amend, changed, current, go, remember, step, veiled } from "../state.js";
import { draft } from "../storage.js";
import { drawCrossword, drawJumble, drawWordSearch } from "./drawings.js";

const TYPING_MS = 700;
const KINDS = { crossword: drawCrossword, wordsearch: drawWordSearch, jumble: drawJumble };
const HELP = {
  crossword: "Words alone make a criss-cross. With a size, they are the theme of a full grid. With no words, Anagrid chooses them.",
  wordsearch: "Give words, or a topic.",
  jumble: "Your words make a sheet of scrambles. With no words, you get a Jumble with a pun.",
};

const boxes = Object.fromEntries(["list", "side", "level", "topic", "heading"].map((name) => [name, byId(name)]));
const savingPlace = make("div");
const [panel, saving] = [new Panel(byId("made"), "Your puzzle"), new Panel(savingPlace)];
const kept = draft("make", ["kind", "seed", ...Object.keys(boxes)]);

const kind = () => (Object.hasOwn(KINDS, current().get("kind")) ? current().get("kind") : "crossword");
const newSeed = () => `${Math.floor(Math.random() * 1e6)}`;

export function restore() {
  kept.recall();
  if (!current().has("seed")) amend({ seed: newSeed() });
  for (const [name, box] of Object.entries(boxes)) setValue(box, current().get(name) ?? "");
  byId(`kind-${kind()}`).checked = true;
  build(0);
}

// A line is a word and its clue. Lines of three or more single words are a list.
function wordsIn(text) {
  const lines = text.split("\n").map((line) => line.replace(/^\s*(\d+[.)]|[-*•])\s+/, "").trim()).filter(Boolean);
  const cells = lines.map((line) => line.split(/\s*[,;\t]\s*/).filter(Boolean));
  const areMostlyWords = 3 * cells.flat().filter((cell) => !cell.includes(" ")).length > 2 * cells.flat().length;
  const isList = areMostlyWords && cells.every((own, index) => own.length > 2 || (index > 0 && index === cells.length - 1));
  const unquoted = (cell = "") => cell.trim().replace(/^"(.*)"$/, (_, inside) => inside.replaceAll('""', '"'));
  const pairs = isList ? cells.flat().map((word) => [word]) : lines.map((line) => line.split(/(?:[\t,;:=]| [-–—] )(.*)/s));
  return pairs
    .map(([word, clue]) => ({ word: unquoted(word), clue: unquoted(clue) }))
    .filter(({ word, clue }, index) => word && (index || `${word} ${clue}`.toLowerCase() !== "word clue"));
}

function body() {
  const [words, size, topic] = [wordsIn(boxes.list.value), Number(boxes.side.value) || undefined, boxes.topic.value.trim()];
  const own = {
    crossword: { size, difficulty: boxes.level.value || undefined, [size ? "theme" : "words"]: words },
    wordsearch: words.length ? { words, size } : topic && { topic, size },
    jumble: { words },
  }[kind()];
  return own && { ...own, title: boxes.heading.value, seed: current().get("seed") };
}

function build(wait) {
  byId("maker").dataset.kind = kind();
  byId("list-help").textContent = HELP[kind()];
  boxes.topic.disabled = Boolean(boxes.list.value.trim());
  saving.clear();
  const asked = body();
  if (!asked) return panel.clear();
  panel.run(async (ask) => drawn(await ask(request(`make/${kind()}`, {}, asked)), asked), { wait, doing: "Making it…" });
}

function drawn(reply, asked) {
  const puzzle = make("div");
  const show = (withAnswers) => puzzle.replaceChildren(...KINDS[kind()](reply, withAnswers));
  show(false);
  const action = (label, click, attributes) => button({ "data-key": label, click, ...attributes }, label);
  const isCrossword = kind() === "crossword";
  const toSolve = () => (isCrossword ? solvingLink(fromReply(reply)) : { tool: "play", puzzle: veiled({ ...reply, hints: [] }), found: "" });
  const toggle = ({ target }) => {
    target.ariaPressed = target.ariaPressed !== "true";
    show(target.ariaPressed === "true");
  };
  const actions = [
    action("Shuffle", () => choose({ seed: newSeed() }), { class: "primary" }),
    action("Answers", toggle, { "aria-pressed": false }),
    action("PDF to print", () => save("pdf", asked, reply)),
    action("Copy a link to solve it", () => copy(addressOf(changed("", toSolve())), "the link")),
    action("Solve it", () => go({ ...NO_PUZZLE, ...toSolve() })),
    isCrossword && action("Edit it", () => go({ ...NO_PUZZLE, tool: "grid", mode: "set", ...toLink({ ...forMode(fromReply(reply), true), played: null }) })),
    isCrossword && ["puz", "ipuz"].map((format) => action(`Save as .${format}`, () => save(format, asked, reply))),
  ];
  return { status: hintsOf(reply), content: [make("div", { class: "actions" }, actions), savingPlace, puzzle] };
}

// The same request and seed give the same puzzle. A crossword is sent back, which is quicker than making it again.
function save(format, asked, reply) {
  const parameters = { format, paper: usualPaper() };
  const file = reply.solution && !asked.words?.length ? bareRequest("v1/puzzles/write", parameters, reply) : request(`make/${kind()}`, parameters, asked);
  saving.run(async (ask) => ({ status: `Saved ${download(await ask(file, (response) => response.blob()), reply.title || kind(), format)}.` }), { doing: "Saving…" });
}

function choose(changes) {
  step(changes);
  kept.keep();
  build(0);
}

for (const name of Object.keys(KINDS)) on(`kind-${name}`, "change", () => choose({ kind: name }));
for (const [name, box] of Object.entries(boxes)) {
  box.addEventListener("input", () => {
    remember({ [name]: box.value });
    kept.keep();
    build(box.matches("select") ? 0 : TYPING_MS);
  });
}
