// The API speaks to programmers, of parameters and cursors. This puts it in the page's words.

const TOO_MUCH = "That is too much to send. Make it shorter.";
const PROBLEMS = {
  "database-unavailable": "The server cannot reach its dictionary just now.",
  overloaded: "The server is too busy just now.",
  "internal-error": "The server failed on this question.",
  "malformed-request": TOO_MUCH,
  "stale-cursor": "The dictionary keeps changing.",
  "unknown-dictionary": "The server does not have this dictionary. Reload the page, to see which it has.",
};
const FIELDS = {
  answer: "The word",
  author: "The author’s name",
  caption: "The caption",
  clue: "The clue",
  clues: "A clue",
  exclude: "The list of refused words",
  layout: "The final answer",
  letters: "That",
  pattern: "The pattern",
  query: "The equation",
  rel: "The word",
  scrambles: "A scramble",
  title: "The title",
};
const FIELD = new RegExp(`^(${Object.keys(FIELDS).join("|")})(?:[._][\\w.[\\]]+)? (?=is |has |adds )`);
const REWORDINGS = [
  [/^(?:letters|rel_\w+) cannot hold (.+?)\. Write/, "$1 is not a letter. Write"],
  [/^letters is empty\./, "There is no letter here."],
  [FIELD, (_, field) => `${FIELDS[field]} `],
  [/^The query has/, "The equation has"],
  [/ask for (\S+) with the enumeration ([\d,]+)\./, "type $1, with ($2) as the clue."],
  [/ Raise timeout_ms to use it\./, ""],
  [/^The language model needs .* left on\./, "This server has no language model."],
  [/^No language model is installed; .* installs one\./, "This server has no language model."],
  [/and (\S+) is not English\. Leave out cryptic\./, "and $1 is not English. Turn off Cryptic."],
  [/ See hide\./, ""],
  [/Run `(.+?)`/, "Whoever runs this server can run “$1”"],
  [/`(anagrid .+?)`/g, "“$1”"],
];
const SLOT_KEY = /(?<=^| )(\d+)([ad])(?=[ ,.]|$)/g;

export function inPlainWords(sentence, url) {
  const plain = REWORDINGS.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), sentence);
  if (!/\/(grid|solve|read|write)$/.test(url.pathname)) return plain;
  return plain.replace(SLOT_KEY, (_, number, way) => `${number} ${way === "a" ? "across" : "down"}`);
}

export function problemInPlainWords(kind, { status, detail }, url) {
  if (status === 413) return url.pathname.endsWith("/read") ? "That file is too large to be a puzzle." : TOO_MUCH;
  return PROBLEMS[kind] ?? (detail ? inPlainWords(detail, url) : `The server replied with error ${status}.`);
}
