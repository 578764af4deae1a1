// The words that some of the letters make. Each length has a list of its own, with its own More.

import { byCursor, request } from "./api.js";
import { counted, make } from "./dom.js";
import { Panel } from "./panel.js";
import { wordList } from "./words.js";

const EACH_LENGTH = 12;
const lists = new Map();

function listOf(length) {
  if (!lists.has(length)) {
    const element = make("div");
    lists.set(length, { element, panel: new Panel(element) });
  }
  return lists.get(length);
}

// `asked` are the rack's parameters. The first reply says how long the longest word is.
export function listByLength(panel, asked) {
  const lengthsIn = ({ results: [longest], query }) =>
    Array.from({ length: longest ? [...longest.letters].length - query.min_length + 1 : 0 }, (_, less) => [...longest.letters].length - less);
  const answered = (reply) => {
    for (const length of lengthsIn(reply)) {
      const draw = (entries, { total }) => ({
        content: total > 0 && [make("h3", {}, `${counted(length, "letter")} · ${counted(total, "word")}`), wordList(entries)],
      });
      const own = { ...asked, min_length: length, max_length: length, limit: EACH_LENGTH, total: true };
      listOf(length).panel.ask(byCursor("rack", own), draw, { wait: 0, hints: false });
    }
  };
  const draw = (entries, reply) => ({
    status: entries.length ? "" : "No word fits.",
    content: lengthsIn(reply).map((length) => listOf(length).element),
  });
  for (const list of lists.values()) list.panel.outdate();
  panel.ask(request("rack", { ...asked, limit: 1 }), draw, { wait: 60, hints: false, answered });
}
