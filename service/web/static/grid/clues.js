// The selected slot's clue, and the lists of all of them.

import { button, byId, make, setValue } from "../dom.js";
import { explained } from "../words.js";
import { showCursor } from "./board.js";
import * as desk from "./desk.js";
import { takeKeys } from "./keys.js";
import { slotsOf, withClue, wordIn } from "./puzzle.js";
import { isStale } from "./setting.js";
import { wordplayOf } from "./solving.js";
import { nextSlot, select } from "./typing.js";

const input = byId("slot-clue");
let items = new Map();

export function goTo(slot) {
  desk.apply(select(desk.state, slot));
  takeKeys();
  showCursor();
}

// A tap on a setter's clue is to change it.
function goToClue(slot) {
  if (!desk.isSetting()) return goTo(slot);
  desk.apply(select(desk.state, slot));
  showCursor();
  input.focus();
}

desk.onChange((edited) => {
  const [{ puzzle, fixed }, slot] = [desk.state, desk.slot()];
  const clue = puzzle.clues[slot?.id] ?? "";
  byId("slot-name").textContent = slot?.key.toUpperCase() ?? "";
  input.setAttribute("aria-label", slot ? `Clue for ${slot.name}` : "Clue");
  [input.disabled, input.hidden, byId("slot-text").hidden] = [!slot, fixed, !fixed];
  setValue(input, clue);
  byId("slot-text").textContent = clue;
  byId("still-fits").hidden = !(slot && staleNote(puzzle, slot));
  input.classList.toggle("stale", !byId("still-fits").hidden);
  if (edited) drawLists(puzzle);
  for (const [id, item] of items) item.ariaCurrent = id === slot?.id ? "true" : null;
  scrollWithinList(items.get(slot?.id));
});

const staleNote = (puzzle, slot) => desk.isSetting() && isStale(puzzle, slot) && `This clue was for ${puzzle.cluedFor[slot.id].toUpperCase()}.`;

function drawLists(puzzle) {
  const item = (slot) => {
    const [word, clue] = [wordIn(puzzle, slot), puzzle.clues[slot.id]];
    const [wordplay, stale] = [word && wordplayOf(clue, word), staleNote(puzzle, slot)];
    return button(
      { class: word ? "done" : "", tabindex: -1, click: () => goToClue(slot) },
      make("b", {}, `${slot.number}`),
      make(
        "span",
        {},
        clue,
        desk.isSetting() && word && make("small", { class: "answer" }, word),
        stale && make("small", { class: "stale" }, stale),
        wordplay && make("small", {}, explained(wordplay)),
      ),
    );
  };
  const slots = slotsOf(puzzle);
  items = new Map(slots.map((slot) => [slot.id, item(slot)]));
  for (const direction of ["across", "down"]) {
    const own = slots.filter((slot) => slot.direction === direction);
    byId(direction).replaceChildren(...own.map(({ id }) => make("li", {}, items.get(id))));
  }
  byId("clues").hidden = !slots.some((slot) => puzzle.clues[slot.id] || (desk.isSetting() && wordIn(puzzle, slot)));
}

// Only the list scrolls. The page stays with the grid.
function scrollWithinList(item) {
  const list = item?.closest("ol");
  if (!list) return;
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top;
}

const move = (by) => desk.apply(nextSlot(desk.state, by));

input.addEventListener("input", () => desk.edit(withClue(desk.state.puzzle, desk.slot(), input.value.replace(/\s*\n\s*/g, " ")), desk.slot().id));
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  move(event.shiftKey ? -1 : 1);
});
byId("still-fits").addEventListener("click", () => desk.edit(withClue(desk.state.puzzle, desk.slot(), input.value)));
for (const [id, by] of [["previous-slot", -1], ["next-slot", 1]]) {
  byId(id).addEventListener("mousedown", (event) => event.preventDefault()); // so that typing can go on
  byId(id).addEventListener("click", () => (move(by), showCursor()));
}
