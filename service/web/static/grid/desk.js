// The puzzle that is being worked on: its cursor, its undo history, its address and its kept copy.
// Every change passes through here, and each part of the Grid tool listens.

import { counted } from "../dom.js";
import { dismissNotice, notify } from "../notice.js";
import { amend, changed, current, step } from "../state.js";
import { keep, onKeptElsewhere, recordOf, records } from "./kept.js";
import { forMode } from "./layers.js";
import { fromLink, toLink } from "./link.js";
import { BLOCK, isLetter, shapeOf, slotsOf, wordIn } from "./puzzle.js";
import { isStale, withCluesTied } from "./setting.js";
import { moveTo, slotOf } from "./typing.js";

const SWITCHES = ["mode", "asymmetric", "cryptic"];

const listeners = [];
const [undoable, redoable] = [[], []];
let lastGroup = null;
let shown = null; // the puzzle that the listeners last heard of
let wasKept = true;

// The state of typing.js.
export let state = { puzzle: null, place: 0, direction: "across" };

export const slot = () => slotOf(state);
export const isSetting = () => current().get("mode") === "set";
export const switches = () => Object.fromEntries(SWITCHES.map((name) => [name, current().get(name)]));
// A setter's word is settled once it has its clue, and counts as typed.
export const settledSlots = (puzzle) =>
  slotsOf(puzzle).filter((each) => isSetting() && puzzle.clues[each.id] && wordIn(puzzle, each) && !isStale(puzzle, each));
export const canUndo = () => undoable.length > 0;
export const canRedo = () => redoable.length > 0;
export const isKept = () => wasKept;

// `listener(edited)` hears of every change. `edited` is false if only the cursor moved.
export const onChange = (listener) => listeners.push(listener);

const textOf = (puzzle) => `${changed("", toLink(puzzle))}`;

// A kept puzzle comes as it was last left, however old the address is. So does one that was begun
// from this very link to solve it.
export function restore(address) {
  const [id, linked] = [address.get("kept"), fromLink(address)];
  const origin = textOf(linked);
  if (shown && (id === shown.id || (!id && !recordOf(shown.id) && origin === textOf(shown)))) return id ? locate(shown, amend) : show(shown);
  const record = recordOf(id) ?? (linked.published && records().find(({ puzzle }) => puzzle.origin === origin));
  undoable.length = redoable.length = 0;
  if (record) return locate(record.puzzle, amend);
  amend({ kept: "" });
  show({ ...linked, origin });
}

onKeptElsewhere((id) => {
  if (id !== shown?.id || !recordOf(id)) return;
  undoable.length = redoable.length = 0;
  locate(recordOf(id).puzzle, amend);
});

// Takes the state that a rule of typing.js gave. Changes in a row with one `group` are undone together.
export function apply(next, group = null) {
  const [before, after] = [state.puzzle, next.puzzle];
  if (next.refusal) notify(next.refusal);
  if (after === before || JSON.stringify(after) === JSON.stringify(before)) {
    state = { ...next, puzzle: before };
    return tell(false);
  }
  if (!group || group !== lastGroup) undoable.push(before);
  [state, lastGroup, redoable.length] = [next, group, 0];
  if (!next.refusal) dismissNotice();
  save(after);
  if (after.id === before.id && shapeOf(after) !== shapeOf(before)) warnOfLoss(before, after);
}

// A change that typing did not make.
export const edit = (puzzle, group) => apply({ ...state, puzzle, run: "", refusal: "" }, group);

// For a change that sweeps work away, and says so in its own words.
export function replace(puzzle, notice) {
  const before = state.puzzle;
  edit(puzzle);
  if (state.puzzle !== before && notice) notify(notice, undo);
}

export const undo = () => travel(undoable, redoable);
export const redo = () => travel(redoable, undoable);

function travel(from, to) {
  if (!from.length) return;
  to.push(state.puzzle);
  [state, lastGroup] = [{ ...state, run: "" }, null];
  dismissNotice();
  save(from.pop());
}

// A switch of the Grid tool, which is kept in the address and is no part of the puzzle.
export function choose(choices) {
  amend(choices);
  save(state.puzzle);
}

const forThisMode = (puzzle) => (isSetting() ? withCluesTied(forMode(puzzle, true)) : forMode(puzzle, false));

// Only another puzzle is a step in the history. Undo is for the steps within one.
function save(changedPuzzle) {
  const puzzle = forThisMode(changedPuzzle);
  wasKept = keep(puzzle, switches());
  locate(puzzle, puzzle.id === shown.id ? amend : step);
}

function locate(puzzle, write) {
  const own = forThisMode(puzzle);
  write({ ...toLink(own), kept: own.id });
  show(own);
}

function show(given) {
  const [before, puzzle] = [shown, forThisMode(given)];
  shown = puzzle;
  const rules = { symmetric: isSetting() && !current().has("asymmetric"), fixed: puzzle.published && !isSetting() };
  state = { ...state, ...rules, puzzle };
  const isAnother = before?.id !== puzzle.id || before.columns !== puzzle.columns || before.cells.length !== puzzle.cells.length;
  if (isAnother || (state.fixed && puzzle.cells[state.place].mark === BLOCK)) {
    state = moveTo(state, slotsOf(puzzle)[0]?.places[0] ?? 0, "across");
  } else if (!state.run) state = moveTo(state, state.place);
  tell(true);
}

const tell = (edited) => listeners.forEach((listener) => listener(edited));

function warnOfLoss(before, after) {
  const fewer = (count, noun) => count(before) > count(after) && counted(count(before) - count(after), noun);
  const isResized = before.cells.length !== after.cells.length;
  const isMarked = (own) => own.circle || own.shaded || own.rebus || own.given || (isResized && (own.bar_right || own.bar_below));
  const lost = [
    fewer(({ cells }) => cells.filter(isLetter).length, "letter"),
    fewer(({ clues }) => Object.values(clues).filter(Boolean).length, "clue"),
    isResized && fewer(({ cells }) => cells.filter(({ mark }) => mark === BLOCK).length, "block"),
    fewer(({ marks }) => Object.values(marks).filter(isMarked).length, "marked cell"),
  ].filter(Boolean);
  if (lost.length) notify(`That removed ${new Intl.ListFormat("en").format(lost)}.`, undo);
}
