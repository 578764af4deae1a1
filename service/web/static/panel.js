// A place for one question's answer, with its loading, empty, out-of-time and error states.

import { MOST_RESULTS, asCurl, send } from "./api.js";
import { button, make, redraw } from "./dom.js";
import { withQuotes } from "./plain.js";
import { copy } from "./sheet.js";

const TYPING_MS = 120;
const SLOW_MS = 250;
const OUT_OF_TIME = "Time ran out, so there may be more or better answers.";
const RESTARTED = "The dictionary has changed, so the list starts again.";
const AT_THE_LIMIT = "The list ends here. Narrow the question to see others.";

const resultsOf = (reply) => reply.results ?? [];
const lettersOf = (entry) => entry.letters;

export const hintsOf = (reply) => (reply.hints ?? []).map(withQuotes);

export class Panel {
  #asking = new AbortController();
  #request;

  constructor(element, title = "") {
    this.title = make("h2", {}, title);
    const curl = button({ class: "link", click: () => copy(asCurl(this.#request), "the command") }, "Copy as curl");
    this.heading = make("div", { class: "heading", hidden: "" }, this.title, curl);
    this.status = make("p", { class: "status", role: "status", tabindex: -1 });
    this.body = make("div", { class: "body" });
    element.classList.add("panel");
    element.append(this.heading, this.status, this.body);
  }

  // Drop any answer, and any request that is on its way.
  clear(note = "", content = []) {
    this.#asking.abort();
    this.heading.hidden = true;
    this.#show({ status: note, content });
  }

  // Dim the answer, since the question has changed.
  outdate() {
    this.#asking.abort();
    this.body.setAttribute("aria-busy", "true");
  }

  // `task(ask)` may send several requests, and gives { status, content }. A newer task stops it
  // at the request that it is waiting for.
  run(task, { wait = 0, doing = "Searching…", failed = () => ({}) } = {}) {
    this.outdate();
    const { signal } = (this.#asking = new AbortController());
    const ask = async (request, read) => {
      const reply = await send((this.#request = request), signal, read);
      signal.throwIfAborted();
      return reply;
    };
    const start = async () => {
      const slow = setTimeout(() => signal.aborted || this.#say(doing), SLOW_MS);
      const shown = await task(ask).catch((error) => !signal.aborted && this.#failure(error, failed, again));
      clearTimeout(slow);
      if (signal.aborted || !shown) return;
      this.heading.hidden = !this.title.textContent;
      this.#show(shown);
    };
    const again = () => this.run(task, { doing, failed });
    setTimeout(() => signal.aborted || start(), wait);
  }

  // One request. `draw(items, reply, pages)` gives { status, content } for all the items so far, and
  // each item's `data-key` is its `keyOf`. If the request has a `following`, there is a More button.
  // `answered(reply)` or `failed()` hears how the first page went.
  ask(request, draw, { wait = TYPING_MS, itemsOf = resultsOf, keyOf = lettersOf, hints = true, answered, failed } = {}) {
    const page = (asked, earlierPages) => async (ask) => {
      const earlier = earlierPages.flat();
      let reply;
      try {
        reply = await ask(asked);
      } catch (error) {
        if (error.kind !== "stale-cursor" || asked === request) throw error;
        const first = await page(request, [])(ask);
        return { ...first, status: [RESTARTED, first.status] };
      }
      if (asked === request) answered?.(reply);
      const [seen, received] = [new Set(earlier.map(keyOf)), itemsOf(reply)];
      const added = received.filter((item) => !seen.has(keyOf(item)));
      const pages = [...earlierPages, added];
      const drawn = () => draw(pages.flat(), reply, pages);
      const { status, content } = drawn();
      const following = asked.following?.(reply, received.length);
      // If More fails, what was shown stays.
      const more = () => this.run(page(following, pages), { failed: () => ({ ...drawn(), isMore: true }) });
      const stopped = !following && received.length >= MOST_RESULTS && make("p", { class: "status" }, AT_THE_LIMIT);
      return {
        status: [status, hints && hintsOf(reply), reply.complete === false && OUT_OF_TIME],
        content: [content, following && moreButton("More", more), stopped],
        focus: earlier.length && added.length ? keyOf(added[0]) : "",
      };
    };
    this.run(page(request, []), { wait, failed: () => (failed?.(), {}) });
  }

  #failure(error, failed, again) {
    const { status, content, isMore } = failed();
    const retry = !error.isFinal && moreButton("Try again", again);
    if (!isMore) return { status: error.message, content: retry, isError: true };
    return { status, content: [content, make("p", { class: "status error", role: "alert" }, error.message), retry] };
  }

  #show({ status, content = [], focus = "", isError = false }) {
    this.#say([status].flat(Infinity).filter(Boolean).join(" "), isError);
    this.body.removeAttribute("aria-busy");
    if (redraw(this.body, content, focus)) this.status.focus({ preventScroll: true });
  }

  #say(text, isError = false) {
    this.status.textContent = text;
    this.status.classList.toggle("error", isError);
  }
}

const moreButton = (label, click) => button({ class: "more", "data-key": "?more", click }, label);
