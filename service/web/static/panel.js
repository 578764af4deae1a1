// A place for one question's answer, with its loading, empty, out-of-time and error states.

import { asCurl, send } from "./api.js";
import { button, make, openSheet, redraw } from "./dom.js";

const TYPING_MS = 120;
const SLOW_MS = 250;
const OUT_OF_TIME = "Time ran out, so there may be more or better answers.";

export class Panel {
  #asking = new AbortController();
  #request;

  constructor(element, title = "") {
    this.title = make("h2", {}, title);
    const copy = button({ class: "link", click: () => this.#copy(copy) }, "Copy as curl");
    this.heading = make("div", { class: "heading", hidden: "" }, this.title, copy);
    this.status = make("p", { class: "status", role: "status" });
    this.body = make("div");
    element.classList.add("panel");
    element.append(this.heading, this.status, this.body);
  }

  // Drop any answer, and any request that is on its way.
  clear(hint = "") {
    this.#asking.abort();
    this.heading.hidden = true;
    this.#show(hint);
  }

  // `draw(reply)` gives { status, content }. `nextPage(cursor)`, if given, makes "More" work.
  ask(request, draw, { nextPage, wait = TYPING_MS, earlier = [] } = {}) {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    this.#request = request;
    this.body.setAttribute("aria-busy", "true");

    const run = async () => {
      const slow = setTimeout(() => signal.aborted || this.#say("Searching…"), SLOW_MS);
      const outcome = await send(request, signal).catch((error) => error);
      clearTimeout(slow);
      if (signal.aborted) return; // a newer question has been asked
      this.heading.hidden = !this.title.textContent;
      if (outcome instanceof Error) {
        const again = () => this.ask(request, draw, { nextPage, wait: 0, earlier });
        const retry = !outcome.badInput && button({ click: again }, "Try again");
        return this.#show(outcome.message, retry, true);
      }
      const results = [...earlier, ...(outcome.results ?? [])];
      const { status, content } = draw({ ...outcome, results });
      const more = () => this.ask(nextPage(outcome.next), draw, { nextPage, wait: 0, earlier: results });
      const pager = nextPage && outcome.next && button({ class: "more", "data-key": "more", click: more }, "More");
      const notes = [status, ...(outcome.hints ?? []), outcome.complete === false && OUT_OF_TIME];
      this.#show(notes.filter(Boolean).join(" "), [content, pager]);
    };
    setTimeout(() => signal.aborted || run(), wait);
  }

  #show(status, content = [], isError = false) {
    this.#say(status, isError);
    this.body.removeAttribute("aria-busy");
    redraw(this.body, [content].flat(2));
  }

  #say(text, isError = false) {
    this.status.textContent = text;
    this.status.classList.toggle("error", isError);
  }

  async #copy(control) {
    const command = asCurl(this.#request);
    try {
      await navigator.clipboard.writeText(command);
      control.textContent = "Copied";
      setTimeout(() => (control.textContent = "Copy as curl"), 1500);
    } catch {
      // Browsers give no clipboard to a page that another machine serves over plain HTTP.
      openSheet("Copy this command", make("pre", {}, command));
    }
  }
}
