// One row of a Jumble: its letters, its circles, and the words that it may be.

import { button, make, redraw, withoutAutocorrect } from "./dom.js";
import { wordList } from "./words.js";

export const MOST_BOXES = 64;
const ALWAYS_FIT = 3;
const MISSING = "A letter is missing. Type it in place of the ?, or find the word in Unscramble.";

// A blank of any kind is a ?.
const lettersOf = (text) => text.normalize().toLowerCase().replace(/[_*]/g, "?").match(/[\p{L}\p{N}?]/gu) ?? [];
const signature = (text) => `${lettersOf(text).sort()}`;

export class Scramble {
  #entries = null;
  #isExpanded = false;

  // `saved` is letters:circles:answer, as in the address.
  constructor(saved, onChange, onRemove) {
    const [letters, circles = "", answer = ""] = saved.split(":");
    this.circles = new Set(circles.split(",").map(Number));
    Object.assign(this, { answer, onChange });
    this.input = withoutAutocorrect(make("input", { input: () => this.#retyped() }));
    this.input.value = letters;
    this.own = withoutAutocorrect(make("input", { class: "own", "data-key": "?own", input: () => this.#answered() }));
    this.own.value = answer;
    this.remove = button({ class: "link", click: () => onRemove(this) }, "Remove");
    this.boxes = make("div", { class: "boxes" });
    this.rivals = make("div", { class: "rivals" });
    this.element = make("li", {}, this.input, this.remove, this.boxes, this.rivals);
  }

  get asked() {
    const letters = lettersOf(this.input.value);
    const circles = letters.map((_, index) => index + 1).filter((place) => this.circles.has(place));
    return { letters: letters.join(""), circles, answer: this.answer || undefined };
  }

  get hasBlank() {
    return this.asked.letters.includes("?");
  }

  get saved() {
    const { letters, circles } = this.asked;
    return letters && `${letters}:${circles}:${this.answer}`.replace(/:+$/, "");
  }

  label(number) {
    this.name = `Scramble ${number}`;
    this.input.placeholder = this.name;
    this.input.setAttribute("aria-label", this.name);
    this.own.placeholder = "Your own answer";
    this.own.setAttribute("aria-label", `Your own answer to scramble ${number}`);
    this.remove.setAttribute("aria-label", `Remove scramble ${number}`);
    this.#drawBoxes();
  }

  // `likeliest` is the unscrambling that the best final answer relies on.
  solved(entries, likeliest) {
    this.shown = this.answer || (entries.find(({ word }) => word === likeliest) ?? entries[0])?.letters;
    this.#drawBoxes();
    this.#entries = entries;
    if (document.activeElement !== this.own) this.#drawRivals();
  }

  #drawRivals() {
    const entries = this.#entries;
    const pick = ({ letters }) => ({
      "aria-pressed": letters === this.answer,
      click: () => {
        this.own.value = letters === this.answer ? "" : letters;
        this.#answered();
      },
    });
    const toggle = () => {
      this.#isExpanded = !this.#isExpanded;
      this.#drawRivals();
    };
    const closed = entries.length > ALWAYS_FIT ? `All ${entries.length}` : entries.length ? "Other" : "Type it";
    const none = !entries.length && !this.answer && "No word has these letters. Check them against the paper.";
    this.rivals.classList.toggle("expanded", this.#isExpanded);
    redraw(this.rivals, [
      none ? make("p", { class: "status" }, none) : wordList(entries, pick),
      button({ class: "link", "data-key": "?all", "aria-expanded": this.#isExpanded, click: toggle }, this.#isExpanded ? "Less" : closed),
      this.#isExpanded && this.own,
    ]);
  }

  // A typed answer counts once it has the scramble's letters.
  #answered() {
    const fits = signature(this.own.value) === signature(this.input.value);
    const listed = this.#entries.some(({ letters }) => letters === this.own.value);
    this.own.setAttribute("aria-invalid", Boolean(this.own.value) && !fits && !listed);
    this.answer = fits || listed ? lettersOf(this.own.value).join("") : "";
    this.onChange();
  }

  #retyped() {
    this.answer = this.shown = this.own.value = "";
    this.#isExpanded = false;
    this.rivals.classList.remove("expanded");
    this.rivals.replaceChildren();
    this.#drawBoxes();
    this.onChange();
  }

  // A box is kept while it is needed, so that a reply does not replace it in the middle of a tap.
  #drawBoxes() {
    const shown = [...(this.shown ?? "")];
    const count = Math.min(lettersOf(this.input.value).length, MOST_BOXES);
    const boxes = this.boxes.children;
    if (this.hasBlank) this.rivals.replaceChildren(make("p", { class: "status error" }, MISSING));
    while (boxes.length > count) this.boxes.lastChild.remove();
    while (boxes.length < count) this.boxes.append(this.#newBox(boxes.length + 1));
    [...boxes].forEach((box, index) => {
      const letter = shown[index] ?? "";
      box.textContent = letter;
      box.setAttribute("aria-pressed", this.circles.has(index + 1));
      box.setAttribute("aria-label", `${this.name}, circle box ${index + 1}${letter && `, ${letter}`}`);
    });
  }

  #newBox(place) {
    const click = () => {
      if (!this.circles.delete(place)) this.circles.add(place);
      this.#drawBoxes();
      this.onChange();
    };
    return button({ class: "box", click });
  }
}
