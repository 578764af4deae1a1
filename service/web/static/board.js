// A Scrabble board, a rack, and its plays.

import { byLimit, request } from "./api.js";
import { button, byId, counted, help, make, on, redraw, setValue } from "./dom.js";
import { showMeaning } from "./meanings.js";
import { notify } from "./notice.js";
import { Panel } from "./panel.js";
import { squares } from "./squares.js";
import { current, remember, step } from "./state.js";
import { draft } from "./storage.js";

const SIDE = 15;
const EMPTY = "_";
const QUARTER = ["T..d...T", ".D...t..", "..D...d.", "d..D...d", "....D...", ".t...t..", "..d...d.", "T..d...D"];
const PREMIUMS = { d: ["DL", "double letter"], t: ["TL", "triple letter"], D: ["DW", "double word"], T: ["TW", "triple word"] };

const [rack, word] = ["rack", "placed"].map(byId);
const plays = new Panel(byId("plays"), "Plays");
const kept = draft("board", ["tiles", "rack"]);
let tiles = []; // row by row. A capital is a blank
let cursor = (SIDE * SIDE - 1) / 2;
let shownPlay = null;

const folded = (line) => Math.min(line, SIDE - 1 - line);
const placeOf = ({ row, column }) => row * SIDE + column;
const faceOf = ({ letter, blank }) => (blank ? letter.toUpperCase() : letter);
const rowsOf = (all) => Array.from({ length: SIDE }, (_, row) => all.slice(row * SIDE, (row + 1) * SIDE).join(""));

export function restore() {
  kept.recall();
  const saved = (current().get("tiles") ?? "").split(".").map((row) => [...row]);
  tiles = Array.from({ length: SIDE * SIDE }, (_, place) => saved[Math.floor(place / SIDE)]?.[place % SIDE]?.match(/\p{L}/u)?.[0] ?? EMPTY);
  setValue(rack, current().get("rack") ?? "");
  solve();
}

function change(all, tilesInHand = rack.value) {
  step({ tiles: rowsOf(all).map((row) => row.replace(/_+$/, "")).join(".").replace(/\.+$/, ""), rack: tilesInHand });
  kept.keep();
  restore();
}

function show(play) {
  shownPlay = play;
  const added = new Map(play?.tiles.map((tile) => [placeOf(tile), faceOf(tile)]));
  const square = (row, column) => {
    const place = placeOf({ row, column });
    const [tile, [short, premium] = []] = [added.get(place) ?? tiles[place].replace(EMPTY, ""), PREMIUMS[QUARTER[folded(row)][folded(column)]]];
    const kinds = [tile ? "tile" : short, tile !== tile.toLowerCase() && "blank", added.has(place) && "new", place === cursor && "current"];
    const label = [`Row ${row + 1}, column ${column + 1}`, tile || premium, kinds[1], kinds[2]].filter(Boolean).join(", ");
    const click = () => ((cursor = place), show(shownPlay));
    return button({ class: kinds.filter(Boolean).join(" "), "aria-label": label, tabindex: place === cursor ? 0 : -1, click }, tile || short);
  };
  redraw(byId("game-board"), squares(SIDE, SIDE, square, "Board"));
  byId("play-it").hidden = !play;
  byId("play-it").textContent = play ? `Play ${play.letters.toUpperCase()} for ${play.points}` : "";
}

function solve() {
  show(null);
  if (!rack.value.trim()) return plays.clear();
  const body = { rack: rack.value, rows: rowsOf(tiles) };
  const keyOf = (play) => [play.letters, placeOf(play), play.direction].join();
  const item = (play) => {
    const click = () => (show(play), byId("game-board").scrollIntoView({ block: "nearest" }));
    const where = `row ${play.row + 1}, column ${play.column + 1}, ${play.direction}`;
    const notes = [where, play.crosses.length > 0 && `also ${play.crosses.join(", ")}`, play.leaves && `keeps ${play.leaves}`];
    const meaning = button({ class: "link", "aria-label": `Meaning of ${play.word}`, click: () => showMeaning({ ...play, points: 0 }) }, "Meaning");
    const choice = button({ class: "word", "data-key": keyOf(play), click }, play.word, make("small", {}, `${play.points}`));
    return make("li", {}, choice, help(notes.filter(Boolean).join(" · ")), meaning);
  };
  const draw = (found, { total }) => ({
    status: total ? `${counted(total, "play")}. Tap one to see it on the board.` : "There is no play.",
    content: make("ul", { class: "ranked" }, found.map(item)),
  });
  plays.ask(byLimit((limit) => request("board", { limit, total: true }, body), 12), draw, { keyOf, answered: ({ results: [best] }) => show(best) });
}

// A word that is all capitals has no blanks. A tile that is there already stays as it is.
function place(stride) {
  const typed = word.value.normalize().match(/\p{L}/gu) ?? [];
  const letters = typed[1] && word.value === word.value.toUpperCase() ? typed.map((letter) => letter.toLowerCase()) : typed;
  const room = SIDE - (stride === 1 ? cursor % SIDE : Math.floor(cursor / SIDE));
  if (!letters.length) return notify("Tap the word’s first square, and type the word.");
  if (letters.length > room) return notify(`There is room for only ${counted(room, "letter")} from that square.`);
  const [all, before] = [[...tiles], tiles];
  let replaced = 0;
  letters.forEach((letter, index) => {
    const old = all[cursor + index * stride];
    if (old.toLowerCase() === letter) return;
    replaced += old !== EMPTY && old.toLowerCase() !== letter.toLowerCase();
    all[cursor + index * stride] = letter;
  });
  word.value = "";
  change(all);
  if (replaced) notify(`That replaced ${counted(replaced, "tile")}.`, () => change(before));
}

on("rack", "input", () => {
  remember({ rack: rack.value });
  kept.keep();
  solve();
});
on("place-across", "click", () => place(1));
on("place-down", "click", () => place(SIDE));
on("placed", "keydown", ({ key, shiftKey }) => key === "Enter" && place(shiftKey ? SIDE : 1));
on("erase-square", "click", () => change(tiles.with(cursor, EMPTY)));
on("play-it", "click", () => change(shownPlay.tiles.reduce((all, tile) => all.with(placeOf(tile), faceOf(tile)), tiles), shownPlay.leaves));
on("clear-board", "click", () => {
  const before = tiles;
  change(tiles.map(() => EMPTY));
  notify("Cleared the board.", () => change(before));
});
