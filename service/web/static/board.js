// The grid's cells: drawing them, and moving and typing in them.

import { byId, make, withoutAutocorrect } from "./dom.js";

export const BLOCK = "#";
export const EMPTY = "?";
const STEPS = { across: [0, 1], down: [1, 0] };
const ARROWS = { ArrowRight: [0, 1], ArrowLeft: [0, -1], ArrowDown: [1, 0], ArrowUp: [-1, 0] };

export class Board {
  cells = [[]];
  at = [0, 0];
  direction = "across";
  drawsBlocks = false;
  touched = false; // the first tap only selects, even on the cell that starts out selected
  #inputs = [];

  // `onEdit` gets the cells as they should become; `onMove` hears that the selection changed.
  constructor(onEdit, onMove) {
    Object.assign(this, { onEdit, onMove });
  }

  // Every slot, numbered as the API numbers them.
  get slots() {
    const open = (row, column) => (this.cells[row]?.[column] ?? BLOCK) !== BLOCK;
    const slots = [];
    let number = 0;
    this.cells.forEach((line, row) =>
      line.forEach((_, column) => {
        const starting = Object.entries(STEPS).flatMap(([direction, [down, right]]) => {
          if (open(row - down, column - right)) return [];
          const cells = [];
          for (let [r, c] = [row, column]; open(r, c); [r, c] = [r + down, c + right]) cells.push([r, c]);
          return cells.length > 1 ? [{ direction, cells, number: number + 1, id: `${row},${column},${direction}` }] : [];
        });
        slots.push(...starting);
        if (starting.length) number += 1;
      }),
    );
    return slots;
  }

  get slot() {
    const through = this.slots.filter(({ cells }) => cells.some((cell) => `${cell}` === `${this.at}`));
    return through.find(({ direction }) => direction === this.direction) ?? through[0];
  }

  show(cells) {
    const resized = cells.length !== this.cells.length || cells[0].length !== this.cells[0].length;
    this.cells = cells;
    if (resized) {
      this.at = this.slots[0]?.cells[0] ?? [0, 0];
      this.#inputs = cells.map((line, row) => line.map((_, column) => this.#input(row, column)));
      byId("board").style.setProperty("--columns", cells[0].length);
      byId("board").replaceChildren(...this.#inputs.flat().map((input) => make("div", {}, input)));
    }
    this.#paint();
  }

  #paint() {
    const slot = this.slot;
    const numbers = new Map(this.slots.map(({ cells, number }) => [`${cells[0]}`, number]));
    const inSlot = new Set(slot?.cells.map(String));
    this.#inputs.forEach((line, row) =>
      line.forEach((input, column) => {
        const [key, cell] = [`${row},${column}`, this.cells[row][column]];
        const [here, block] = [key === `${this.at}`, cell === BLOCK];
        const letter = block || cell === EMPTY ? "" : cell;
        // A phone's keyboard reports Backspace only if there is something to delete.
        input.value = letter || " ";
        input.tabIndex = here ? 0 : -1;
        input.readOnly = this.drawsBlocks;
        const what = block ? ", block" : here && slot ? `, ${slot.number} ${slot.direction}` : "";
        input.setAttribute("aria-label", `Row ${row + 1}, column ${column + 1}${what}`);
        const classes = ["cell", block && "block", inSlot.has(key) && "in-slot", here && "current"];
        input.parentElement.className = classes.filter(Boolean).join(" ");
        Object.assign(input.parentElement.dataset, { letter, number: numbers.get(key) ?? "" });
      }),
    );
    if (byId("board").contains(document.activeElement)) this.#focus();
  }

  #focus() {
    const input = this.#inputs[this.at[0]][this.at[1]];
    input.focus();
    input.select();
  }

  #input(row, column) {
    const input = make("input", {
      click: () => this.#tapped(row, column),
      keydown: (event) => this.#pressed(event),
      input: (event) => this.#typed(event.data ?? ""),
    });
    return withoutAutocorrect(input);
  }

  #tapped(row, column) {
    const again = `${this.at}` === `${row},${column}` && this.touched;
    Object.assign(this, { at: [row, column], touched: true });
    if (this.drawsBlocks) this.#toggleBlock();
    else if (again) this.#turn();
    else this.#move([0, 0]);
  }

  #pressed(event) {
    if (event.key in ARROWS) {
      this.direction = ARROWS[event.key][0] ? "down" : "across";
      this.#move(ARROWS[event.key]);
    } else if (event.key === "Backspace") this.#typed("");
    else if (event.key === "Delete") this.#write(EMPTY);
    else if (event.key === "Enter" || (event.key === " " && this.drawsBlocks)) this.#toggleBlock();
    else return;
    event.preventDefault();
  }

  #typed(text) {
    const step = STEPS[this.slot?.direction ?? this.direction];
    if (!text) {
      if (this.cells[this.at[0]][this.at[1]] === EMPTY) this.#move(step.map((part) => -part));
      return this.#write(EMPTY);
    }
    for (const character of text.toLowerCase()) {
      if (character === " ") this.#turn();
      else if (/[#.]/.test(character)) this.#toggleBlock();
      else if (/[\p{L}\p{N}?]/u.test(character)) this.#write(character);
      else continue;
      if (character !== " ") this.#move(step);
    }
    this.#paint();
  }

  #toggleBlock() {
    this.#write(this.cells[this.at[0]][this.at[1]] === BLOCK ? EMPTY : BLOCK);
  }

  #write(cell) {
    const cells = structuredClone(this.cells);
    cells[this.at[0]][this.at[1]] = cell;
    this.onEdit(cells);
  }

  #turn() {
    this.direction = (this.slot?.direction ?? this.direction) === "across" ? "down" : "across";
    this.#move([0, 0]);
  }

  #move([down, right]) {
    const to = [this.at[0] + down, this.at[1] + right];
    if (this.cells[to[0]]?.[to[1]]) this.at = to;
    this.#paint();
    this.onMove();
  }
}
