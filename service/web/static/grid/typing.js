// The rules of moving and typing in a grid. Nothing here touches the page.
//
// Each rule takes a state and gives the next:
//   puzzle             see puzzle.js
//   place, direction   the cursor
//   run                "" after a move; "typing" after a letter; "ended" after a slot's last letter
//   symmetric, fixed   whether blocks come in pairs, and whether they may not change at all
//   refusal            why the last key did nothing, if a person would wonder
//
// Only # and . change a block, and letters never leave the slot in which they began.

import { BLANK, BLOCK, beside, isLetter, isTyped, slotAt, slotsOf, withBlockToggled, withCells } from "./puzzle.js";

const OTHER = { across: "down", down: "across" };

export const slotOf = ({ puzzle, place, direction }) => slotAt(puzzle, place, direction);

// The direction changes only if the cell has a slot in the other, and none in this.
export function moveTo(state, place, direction = state.direction) {
  const turns = !slotAt(state.puzzle, place, direction) && slotAt(state.puzzle, place, OTHER[direction]);
  return { ...state, place, direction: turns ? OTHER[direction] : direction, run: "", refusal: "" };
}

export const turn = (state) => moveTo(state, state.place, OTHER[state.direction]);

export const select = (state, slot) => moveTo(state, slot.places[0], slot.direction);

// A tap on the cursor turns it, unless typing left it there.
export function tap(state, place) {
  if (state.fixed && state.puzzle.cells[place].mark === BLOCK) return state;
  return place === state.place && !state.run ? turn(state) : moveTo(state, place);
}

// An arrow across the cursor's direction first turns it. `by` is 1 or -1.
export function arrow(state, direction, by) {
  const { puzzle, fixed } = state;
  if (direction !== state.direction && slotAt(puzzle, state.place, direction)) return turn(state);
  let place = state.place;
  do place = beside(puzzle, place, direction, by);
  while (fixed && puzzle.cells[place]?.mark === BLOCK);
  return moveTo(state, place ?? state.place, direction);
}

export function nextSlot(state, by) {
  const slots = slotsOf(state.puzzle);
  const index = slots.indexOf(slotOf(state));
  return slots.length ? select(state, slots.at(index < 0 ? 0 : (index + by) % slots.length)) : state;
}

export const toEnd = (state, end) => moveTo(state, slotOf(state)?.places.at(end) ?? state.place);

export function toggleBlock(state) {
  if (state.fixed) return state;
  return moveTo({ ...state, puzzle: withBlockToggled(state.puzzle, state.place, state.symmetric) }, state.place);
}

export function erase(state) {
  return moveTo(isLetter(state.puzzle.cells[state.place]) ? write(state, BLANK) : state, state.place);
}

// While typing, the last letter is behind the cursor, and the one under it may be a crossing's.
export function backspace(state) {
  if (state.run === "typing" && neighbour(state, -1) === null) return moveTo(state, state.place);
  const stays = state.run === "ended" || (!state.run && isLetter(state.puzzle.cells[state.place]));
  return erase({ ...state, place: stays ? state.place : (neighbour(state, -1) ?? state.place) });
}

export const type = (state, text) => [...text.normalize()].reduce(typeOne, { ...state, refusal: "" });

function typeOne(state, character) {
  if (character === " ") return state.run ? state : turn(state);
  if ("#.".includes(character)) return typeBlock(state);
  const isBlank = "?_".includes(character);
  if (!isBlank && !/[\p{L}\p{M}\p{N}]/u.test(character)) return state;
  if (state.puzzle.cells[state.place].mark === BLOCK) return { ...state, refusal: "This is a block. Type # to take it out." };
  if (state.run === "ended") return { ...state, refusal: `${slotOf(state)?.name ?? "This cell"} has no room for more.` };
  const [mark] = character.toLowerCase();
  const written = !isBlank ? write(state, { mark }) : isCrossingsLetter(state) ? state : write(state, BLANK);
  const next = neighbour(state, 1);
  return { ...written, place: next ?? state.place, run: next === null ? "ended" : "typing" };
}

// Typing goes on beyond the block, so a row can be typed whole, as in cat#dog.
function typeBlock(state) {
  if (state.fixed) return state;
  const { puzzle, direction } = state;
  const place = state.run === "ended" ? beside(puzzle, state.place, direction, 1) : state.place;
  if (place === null) return state;
  if (isTyped(puzzle.cells[place])) return { ...state, refusal: "A block needs an empty cell. Erase the letter first." };
  const isThere = state.run && puzzle.cells[place].mark === BLOCK;
  const blocked = isThere ? state : toggleBlock({ ...state, place });
  const next = beside(puzzle, place, direction, 1);
  return { ...blocked, place: next ?? place, direction, run: "typing" };
}

// A blank means "not known", so it leaves what the crossing word has put there.
function isCrossingsLetter({ puzzle, place, direction }) {
  return slotAt(puzzle, place, OTHER[direction])?.places.some((each) => each !== place && isTyped(puzzle.cells[each]));
}

function neighbour(state, by) {
  const places = slotOf(state)?.places ?? [];
  return places[places.indexOf(state.place) + by] ?? null;
}

const write = (state, cell) => ({ ...state, puzzle: withCells(state.puzzle, (old, place) => (place === state.place ? cell : old)) });
