// Solving a word search or a Jumble that came in a link. The address holds it, and what has been found.

import { byId, make, redraw, withoutAutocorrect } from "../dom.js";
import { amend, current, unveiled } from "../state.js";
import { drawJumble, drawWordSearch, squaresOf } from "./drawings.js";

const plain = (text) => text.normalize("NFD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
let chosen;

export function restore() {
  chosen = undefined;
  try {
    draw();
  } catch {
    show("", "This link is damaged. It may have been cut short.", []);
  }
}

function show(title, task, content, focus) {
  [byId("played-title").textContent, byId("played-task").textContent] = [title, task];
  redraw(byId("played"), content, focus);
}

function draw() {
  const [puzzle, done] = [unveiled(current().get("puzzle")), current().getAll("found").map(Number)];
  const find = (place) => amend({ found: [...new Set([...done, place])].map(String) });
  const { placements, scrambles, layout } = puzzle;
  const left = [...Array(placements?.length ?? scrambles.length + Boolean(layout)).keys()].filter((place) => !done.includes(place));
  const tap = (square) => {
    const isBetween = (each) => `${[squaresOf(each)[0], squaresOf(each).at(-1)].sort()}` === `${[chosen, square].sort()}`;
    const place = placements.findIndex(isBetween);
    if (place >= 0) find(place);
    chosen = place >= 0 || square === chosen ? undefined : square;
    draw();
  };
  const entry = (place, answer) => {
    const input = ({ target }) => plain(target.value) === plain(answer) && (find(place), draw());
    const label = place < scrambles.length ? `Word ${place + 1}` : "The final answer";
    return withoutAutocorrect(make("input", { "aria-label": label, placeholder: label, "data-key": `?${place}`, input }));
  };
  const [title, task, content] = placements
    ? ["Word search", "Tap a word’s first letter, and then its last.", drawWordSearch(puzzle, false, { found: done.map((place) => placements[place]), chosen, tap })]
    : ["Word scramble", "Type each word. It goes in its squares when it is right.", drawJumble(puzzle, false, { solved: done, entry })];
  show(puzzle.title || title, left.length ? task : "Solved. Well done!", content, `?${left[0]}`);
}
