// Words as buttons, and what a tap on one shows.

import { hasDefinitions, request } from "./api.js";
import { button, make, openSheet } from "./dom.js";
import { Panel } from "./panel.js";

const COMMON_SCORE = 45;
const OBSCURE_SCORE = 25;
const LIKELY = 0.3;

export function wordButton(entry, attributes = {}) {
  const familiarity = entry.score >= COMMON_SCORE ? "common" : entry.score < OBSCURE_SCORE ? "obscure" : "";
  const band = entry.confidence >= LIKELY ? "likely" : familiarity;
  const clashes = entry.crosses === false;
  return button(
    {
      class: `word ${band} ${clashes ? "clashes" : ""}`,
      title: [`Score ${entry.score}`, band, clashes && "clashes with a crossing"].filter(Boolean).join(", "),
      "data-key": entry.letters,
      click: () => showMeaning(entry),
      ...attributes,
    },
    entry.word,
    entry.blanks && make("small", {}, `?=${entry.blanks}`),
  );
}

// A wrapping row of words; or, when a clue ranked them, a list with the sense that matched.
export function wordList(entries, attributesOf = () => ({})) {
  const clued = entries.some((entry) => "sense" in entry);
  const item = (entry) =>
    make("li", {}, wordButton(entry, attributesOf(entry)), entry.sense && make("span", { class: "help" }, entry.sense.definition));
  return entries.length > 0 && make("ul", { class: clued ? "ranked" : "words" }, entries.map(item));
}

function showMeaning(entry) {
  const facts = [`Score ${entry.score}`, ...entry.tags, ...entry.labels, ...entry.spellings.slice(1).map((other) => `also ${other}`)];
  const place = make("div");
  openSheet(entry.word, make("p", { class: "help" }, facts.join(" · ")), place);
  const panel = new Panel(place);
  if (!hasDefinitions()) return panel.clear("No definitions are loaded for this dictionary.");

  const sense = ({ lemma, part_of_speech: part, definition }) => {
    const of = lemma !== entry.word && `(${lemma})`;
    return make("li", {}, make("em", {}, [part, of].filter(Boolean).join(" ")), " ", definition);
  };
  const draw = ({ definitions }) => ({
    status: definitions.length ? "" : "No definition is known for this word.",
    content: make("ol", {}, definitions.map(sense)),
  });
  panel.ask(request(`words/${encodeURIComponent(entry.letters)}`), draw, { wait: 0 });
}
