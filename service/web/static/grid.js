// Crossing slots: the selected slot's candidates, whole fills, and undo.

import { hasDefinitions, request } from "./api.js";
import { BLOCK, Board, EMPTY } from "./board.js";
import { byId, counted } from "./dom.js";
import { Panel } from "./panel.js";
import { remember } from "./state.js";
import { wordList } from "./words.js";

const MAX_SIDE = 25;
const BLANK_GRID = Array(5).fill("_____").join(".");

const board = new Board(edit, solve);
const candidates = new Panel(byId("candidates"), "Candidates");
const filling = new Panel(byId("filling"));
const clueInput = byId("slot-clue");
let clues = new Map(); // by slot id, which survives renumbering
let undoable = [];

// In the URL, rows are joined by dots, with - for a block and _ for an empty cell.
const fromUrl = (text) => text.split(".").map((row) => [...row.replaceAll("-", BLOCK).replaceAll("_", EMPTY)]);
const toUrl = (cells) => cells.map((row) => row.join("")).join(".").replaceAll(BLOCK, "-").replaceAll(EMPTY, "_");

function resized(cells, rows, columns) {
  const side = (length) => ({ length: Math.min(Math.max(Math.trunc(length) || 1, 1), MAX_SIDE) });
  return Array.from(side(rows), (_, r) => Array.from(side(columns), (_, c) => cells[r]?.[c] ?? EMPTY));
}

export function restore(state) {
  const cells = fromUrl(state.get("grid") || BLANK_GRID);
  clues = new Map(state.getAll("slot").map((saved) => saved.split(/=(.*)/s)));
  if (toUrl(cells) !== toUrl(board.cells)) undoable = [];
  show(resized(cells, cells.length, cells[0].length));
}

function edit(cells) {
  if (toUrl(cells) !== toUrl(board.cells)) undoable.push(board.cells);
  show(cells);
  save();
}

function undo() {
  if (!undoable.length) return;
  show(undoable.pop());
  save();
}

function show(cells) {
  board.show(cells);
  [byId("rows").value, byId("columns").value] = [cells.length, cells[0].length];
  byId("undo").disabled = !undoable.length;
  filling.clear();
  solve();
}

function save() {
  remember({ grid: toUrl(board.cells), slot: [...clues].map(([id, clue]) => clue && `${id}=${clue}`) });
}

function ask(parameters, fills) {
  const clued = hasDefinitions() ? board.slots.filter(({ id }) => clues.get(id)?.trim()) : [];
  return request("grid", parameters, {
    rows: board.cells.map((row) => row.join("")),
    clues: Object.fromEntries(clued.map(({ id, number, direction }) => [number + direction[0], clues.get(id)])),
    fills,
  });
}

function solve() {
  const slot = board.slot;
  const name = slot && `${slot.number} ${slot.direction}`;
  byId("slot-label").textContent = slot ? `Clue for ${name}` : "Clue";
  byId("fill").disabled = !board.slots.length;
  clueInput.disabled = !slot || !hasDefinitions();
  clueInput.value = clues.get(slot?.id) ?? "";
  if (!slot) return candidates.clear("Select a slot to see its candidates.");

  const place = ({ letters }) => {
    const cells = structuredClone(board.cells);
    slot.cells.forEach(([row, column], index) => (cells[row][column] = [...letters][index]));
    edit(cells);
  };
  candidates.ask(ask({ limit: clueInput.value ? 12 : 40 }, 0), ({ slots }) => {
    const { total, results } = slots.find((each) => `${each.number} ${each.direction}` === name);
    const clash = results.some(({ crosses }) => !crosses) ? " Dashed ones clash with a crossing." : "";
    return {
      status: total ? `${counted(total, "word")} for ${name}. Tap one to place it.${clash}` : `Nothing fits ${name}.`,
      content: wordList(results, (entry) => ({ click: () => place(entry) })),
    };
  });
}

byId("fill").addEventListener("click", () => {
  const place = ({ fills: [fill], complete }) => {
    if (fill) edit(fill.map((row) => [...row]));
    return { status: fill ? "Filled." : complete ? "This dictionary has no fill for the grid." : "No fill found yet." };
  };
  filling.ask(ask({ limit: 1 }, 1), place, { wait: 0 });
});
byId("undo").addEventListener("click", undo);
byId("board").addEventListener("keydown", (event) => {
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  undo();
});
byId("clear").addEventListener("click", () =>
  edit(board.cells.map((row) => row.map((cell) => (cell === BLOCK ? BLOCK : EMPTY)))),
);
byId("block-mode").addEventListener("click", ({ target }) => {
  board.drawsBlocks = !board.drawsBlocks;
  target.setAttribute("aria-pressed", board.drawsBlocks);
  board.show(board.cells);
});
for (const side of [byId("rows"), byId("columns")]) {
  side.addEventListener("change", () => edit(resized(board.cells, byId("rows").value, byId("columns").value)));
}
clueInput.addEventListener("input", () => {
  clues.set(board.slot.id, clueInput.value);
  save();
  solve();
});
