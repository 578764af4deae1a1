// Wordle: the guesses so far, whose letters are coloured by taps, and what to guess next.

import { request } from "./api.js";
import { button, byId, counted, help, make, on, redraw } from "./dom.js";
import { Panel } from "./panel.js";
import { current, step } from "./state.js";
import { wordList } from "./words.js";

const COLOURS = { ".": "grey", y: "yellow", g: "green" };
const NEXT = { ".": "y", y: "g", g: "." };
const USUAL_LENGTH = 5;
const COLOURING_MS = 400;

const [input, lengthInput, hard] = ["guess", "guess-length", "hard"].map(byId);
const advice = new Panel(byId("advice"), "Next guess");
let guesses = [];

const lettersOf = (text) => text.normalize().toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [];
const length = () => guesses[0]?.letters.length ?? (Number(current().get("width")) || USUAL_LENGTH);

export function restore(state) {
  guesses = state.getAll("guess").map((saved) => {
    const [word, marks = ""] = saved.split(":");
    return { letters: lettersOf(word), marks: lettersOf(word).map((_, place) => (marks[place] in COLOURS ? marks[place] : ".")) };
  });
  [lengthInput.value, lengthInput.disabled, hard.checked] = [length(), guesses.length > 0, state.has("hard")];
  byId("new-game").disabled = !guesses.length;
  redraw(byId("guesses"), guesses.map(drawGuess));
  const body = { guesses: guesses.map(({ letters, marks }) => ({ word: letters.join(""), marks: marks.join("") })), length: length(), hard: hard.checked };
  advice.ask(request("wordle", { limit: 12 }, body), drawAdvice, { wait: COLOURING_MS, itemsOf: ({ suggestions }) => suggestions });
}

function change(changes) {
  step(changes);
  restore(current());
}

const save = (all) => change({ guess: all.map(({ letters, marks }) => `${letters.join("")}:${marks.join("")}`) });

// A letter that was green in its place is green again.
function add(letters) {
  const isGreen = (letter, place) => guesses.some((each) => each.letters[place] === letter && each.marks[place] === "g");
  input.value = "";
  save([...guesses, { letters, marks: letters.map((letter, place) => (isGreen(letter, place) ? "g" : ".")) }]);
}

function drawGuess(guess, index) {
  const tile = (letter, place) => {
    const [colour, marks] = [COLOURS[guess.marks[place]], guess.marks.with(place, NEXT[guess.marks[place]])];
    const label = `Guess ${index + 1}, letter ${place + 1}: ${letter}, ${colour}`;
    return button({ class: `box ${colour}`, "data-key": `${index},${place}`, "aria-label": label, click: () => save(guesses.with(index, { ...guess, marks })) }, letter);
  };
  const remove = button({ class: "link", "aria-label": `Remove guess ${index + 1}`, click: () => save(guesses.toSpliced(index, 1)) }, "Remove");
  return make("li", { class: "boxes" }, guess.letters.map(tile), remove);
}

function drawAdvice(suggestions, { remaining, candidates }) {
  const item = ({ letters, word, chance, leaves }) =>
    make(
      "li",
      {},
      button({ class: "word", "data-key": letters, click: () => add([...letters]) }, word),
      help(leaves ? `leaves about ${Math.max(Math.round(leaves), 1)}` : "wins", chance >= 0.005 && chance < 1 && ` · ${Math.round(100 * chance)}% to win now`),
    );
  return {
    status: [remaining > 0 && `${counted(remaining, "word")} left.`, suggestions.length > 0 && "Tap a guess to play it."],
    content: [
      make("ul", { class: "ranked" }, suggestions.slice(0, 5).map(item)),
      guesses.length > 0 && remaining > 0 && [make("h3", {}, "Likeliest answers"), wordList(candidates)],
    ],
  };
}

function typed({ isComposing }) {
  const letters = lettersOf(input.value);
  byId("guess-help").classList.toggle("error", letters.length > length());
  byId("guess-help").textContent = letters.length > length() ? `That has ${letters.length} letters, and this game has ${length()}.` : HELP;
  // A phone's keyboard may still be composing the word, and would send it again.
  if (letters.length === length() && isComposing) input.blur();
  else if (letters.length === length()) add(letters);
}

const HELP = byId("guess-help").textContent;
on("guess", "input", typed);
on("guess", "compositionend", typed);
on("guess-length", "change", () => lengthInput.reportValidity() && change({ width: lengthInput.valueAsNumber !== USUAL_LENGTH && lengthInput.value }));
on("hard", "change", () => change({ hard: hard.checked && "1" }));
on("new-game", "click", () => save([]));
