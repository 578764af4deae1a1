// A setter's circles, shading, bars and rebuses, for the selected cell.

import { byId, on, setValue } from "../dom.js";
import * as desk from "./desk.js";
import { marksAt, rebusAt } from "./marks.js";
import { BLOCK, withFlagToggled, withRebus } from "./puzzle.js";

const FLAGS = ["circle", "shaded", "bar_right", "bar_below"];
const rebus = byId("rebus");

desk.onChange(() => {
  const { puzzle, place } = desk.state;
  const isBlock = puzzle.cells[place].mark === BLOCK;
  for (const name of FLAGS) Object.assign(byId(name), { ariaPressed: Boolean(marksAt(puzzle, place)[name]), disabled: isBlock });
  rebus.disabled = isBlock;
  if (document.activeElement !== rebus) setValue(rebus, rebusAt(puzzle, place) ?? "");
});

for (const name of FLAGS) {
  on(name, "mousedown", (event) => event.preventDefault()); // so that typing can go on
  on(name, "click", () => desk.edit(withFlagToggled(desk.state.puzzle, desk.state.place, name, desk.state.symmetric)));
}
on("rebus", "input", () => {
  const letters = rebus.value.normalize().toLowerCase().replace(/^\/+|[^\p{L}\p{N}/]/gu, "");
  desk.edit(withRebus(desk.state.puzzle, desk.state.place, letters), `rebus ${desk.state.place}`);
});
