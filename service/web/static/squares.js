// A square table of letters, for a board, a word search or a made crossword.

import { make } from "./dom.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// `square(row, column)` gives each element. If they are buttons, the arrows move among them.
export function squares(rows, columns, square, label) {
  const all = Array.from({ length: rows * columns }, (_, place) => square(Math.floor(place / columns), place % columns));
  all.forEach((element, place) => element.matches("button") && (element.dataset.key = place));
  const keydown = (event) => {
    const [[down, right] = [], place] = [ARROWS[event.key], all.indexOf(event.target)];
    if (down === undefined) return;
    event.preventDefault();
    all[place + down * columns + right]?.focus();
  };
  const table = make("div", { class: "squares", role: "group", "aria-label": label, keydown }, all);
  table.style.setProperty("--columns", columns);
  return make("div", { class: "squares-frame" }, table);
}
