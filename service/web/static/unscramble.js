// Exact anagrams, shorter words by length, and phrases.

import { byCursor, byLimit, request } from "./api.js";
import { byId, counted, make } from "./dom.js";
import { Panel } from "./panel.js";
import { listByLength } from "./shorter.js";
import { remember } from "./state.js";
import { phraseButton, wordList } from "./words.js";

const MAX_RACK = 30;
const MAX_PHRASE = 40;
const USUAL_RACK = 7;

const input = byId("letters");
const anagrams = new Panel(byId("anagrams"), "All the letters");
const shorter = new Panel(byId("shorter"), "Shorter words");
const phrases = new Panel(byId("phrases"), "Phrases");
const others = [shorter, phrases];
const filters = Object.fromEntries(["long", "starts", "has", "ends"].map((name) => [name, byId(name)]));

export function restore(state) {
  input.value = state.get("letters") ?? "";
  for (const [name, box] of Object.entries(filters)) box.value = state.get(name) ?? "";
  byId("rack-filters").open ||= Object.values(filters).some((box) => box.value);
  solve();
}

for (const [name, box] of Object.entries({ letters: input, ...filters })) {
  box.addEventListener("input", () => {
    remember({ [name]: box.value });
    solve();
  });
}

// The other lists wait for the first reply, which says what the server takes the letters to be.
function solve() {
  const letters = input.value.trim();
  const failed = () => others.forEach((panel) => panel.clear());
  const [long, starts, has, ends] = Object.values(filters).map((box) => box.value.trim());
  const isFiltered = Boolean(long || starts || has || ends);
  byId("rack-filters").hidden = !letters;
  shorter.title.textContent = isFiltered ? "Words that fit the filters" : "Shorter words";
  if (!letters) return anagrams.clear(), failed();
  if (isFiltered) {
    [anagrams, phrases].forEach((panel) => panel.clear());
    byId("phrases").before(byId("shorter"));
    return listByLength(shorter, { letters, min_length: long, max_length: long, contains: has, pattern: (starts || ends) && `${starts}*${ends}` });
  }
  others.forEach((panel) => panel.outdate());
  const answered = ({ query }) => askOthers(letters, [...query.letters]);
  anagrams.ask(byCursor("anagrams", { letters, limit: letters.includes("?") ? 12 : 20 }), drawAnagrams, { answered, failed });
}

const blanksIn = (word, tiles) => [...tiles].reduce((rest, tile) => rest.replace(tile, ""), word);

const drawAnagrams = (entries, { query, next }) => ({
  status: entries.length ? `${counted(entries.length, "word")}${next ? " so far" : ""}.` : "No word uses them all.",
  content: wordList(entries.map((entry) => ({ ...entry, blanks: blanksIn(entry.letters, query.letters) }))),
});

function askOthers(letters, tiles) {
  const [size, hasBlanks] = [tiles.length, tiles.includes("?")];
  const overLimit = (what, most) => `${what} are found for up to ${most} letters, and this has ${size}.`;
  if (size <= 2) shorter.clear();
  else if (size > MAX_RACK) shorter.clear(overLimit("Shorter words", MAX_RACK));
  else listByLength(shorter, { letters, max_length: size - 1 });

  const search = (limit) => request("phrases", { letters, limit });
  if (size <= 3) phrases.clear();
  else if (hasBlanks) phrases.clear("Phrases cannot use blank tiles.");
  else if (size > MAX_PHRASE) phrases.clear(overLimit("Phrases", MAX_PHRASE));
  else phrases.ask(byLimit(search, 15), drawPhrases, { wait: 200, keyOf: ({ phrase }) => phrase });

  // A rack or a scramble wants words first, and a name or a long word wants phrases.
  const wantsPhrases = !hasBlanks && (size > USUAL_RACK || /\s/.test(letters));
  const [first, second] = wantsPhrases ? ["phrases", "shorter"] : ["shorter", "phrases"];
  if (byId(first).nextElementSibling !== byId(second)) byId(first).after(byId(second));
}

function drawPhrases(found) {
  const several = found.filter(({ words }) => words.length > 1);
  const item = ({ phrase, words }) => make("li", {}, phraseButton(phrase, words));
  return { status: several.length ? "" : "No phrase found.", content: make("ul", { class: "words" }, several.map(item)) };
}
