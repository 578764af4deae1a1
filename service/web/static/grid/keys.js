// The keyboard. One unseen input follows the cursor, and holds a space, since a phone reports
// Backspace only if there is something to delete.
//
// A phone's keyboard may compose: it sends c, then ca, then cat, and may go back to change them. So
// each version is typed afresh, from the state in which the composition began.

import { byId } from "../dom.js";
import * as desk from "./desk.js";
import { arrow, backspace, erase, nextSlot, toEnd, toggleBlock, type } from "./typing.js";

const RULES = {
  ArrowLeft: (state) => arrow(state, "across", -1),
  ArrowRight: (state) => arrow(state, "across", 1),
  ArrowUp: (state) => arrow(state, "down", -1),
  ArrowDown: (state) => arrow(state, "down", 1),
  Home: (state) => toEnd(state, 0),
  End: (state) => toEnd(state, -1),
  Backspace: backspace,
  Delete: erase,
  Enter: (state, { shiftKey }) => nextSlot(state, shiftKey ? -1 : 1),
};

export const keys = byId("keys");
let composedFrom = null;

export const drawsBlocks = () => keys.readOnly;
export const takeKeys = () => keys.focus({ preventScroll: true });

// Ends a composition, which must not go on once something else has changed the grid.
function settle() {
  if (!composedFrom) return;
  keys.blur();
  reset();
  takeKeys();
}

function reset() {
  composedFrom = null;
  keys.value = " ";
  keys.setSelectionRange(1, 1);
}

const typeFrom = (state) => desk.apply(type(state, keys.value.replace(/^ /, "")), composedFrom);

keys.addEventListener("focus", reset);
keys.addEventListener("compositionstart", () => (composedFrom = desk.state));
keys.addEventListener("compositionend", () => {
  if (composedFrom) typeFrom(composedFrom);
  reset();
});
keys.addEventListener("beforeinput", (event) => {
  const travel = { historyUndo: desk.undo, historyRedo: desk.redo }[event.inputType];
  if (travel) event.preventDefault();
  travel?.();
});
keys.addEventListener("input", () => {
  if (composedFrom) return typeFrom(composedFrom);
  if (keys.value) typeFrom(desk.state);
  else desk.apply(backspace(desk.state));
  reset();
});
keys.addEventListener("keydown", (event) => {
  const rule = drawsBlocks() && [" ", "Enter"].includes(event.key) ? toggleBlock : RULES[event.key];
  if (!rule || event.altKey || event.metaKey || (composedFrom && event.key === "Backspace")) return;
  event.preventDefault();
  settle();
  desk.apply(rule(desk.state, event));
});

// Undo works wherever the focus is, except in a box of text, which has its own.
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  const inText = event.target !== keys && event.target.matches("input:not([type]), textarea, dialog *");
  if (byId("grid").hidden || inText || !["z", "y"].includes(key)) return;
  event.preventDefault();
  settle();
  (key === "y" || event.shiftKey ? desk.redo : desk.undo)();
});
addEventListener("pointerdown", settle, { capture: true });
