// The API speaks to programmers, of parameters and cursors. This puts its problems in the page's words.

const TOO_MUCH = "That is too much to send. Make it shorter.";
// By a problem's type, or else by its first error's field and code, or by the code alone.
const SENTENCES = {
  "database-unavailable": "The server cannot reach its dictionary just now.",
  overloaded: "The server is too busy just now.",
  "internal-error": "The server failed on this question.",
  "malformed-request": TOO_MUCH,
  "stale-cursor": "The dictionary keeps changing.",
  "unknown-dictionary": "The server does not have this dictionary. Reload the page, to see which it has.",
  "letters empty": "There is no letter here. Give at least one letter.",
  "cryptic unsupported": "Only English clues can be read as cryptic. Turn off Cryptic.",
  no_clue_bank: "No clues are loaded. Whoever runs this server can run “anagrid load-clues” to add some.",
};
// What the page calls each field. Any other is a word.
const LABELS = {
  author: "The author’s name",
  caption: "The caption",
  clue: "The clue",
  clues: "A clue",
  exclude: "The list of refused words",
  layout: "The final answer",
  letters: "That",
  pattern: "The pattern",
  query: "The equation",
  rack: "The rack",
  scrambles: "A scramble",
  theme: "The list of words",
  title: "The title",
  words: "The list of words",
};

// The service puts commands in backticks.
export const withQuotes = (text) => text.split("`").map((part, place) => (place % 2 ? `“${part}”` : part)).join("");

export function problemInPlainWords(kind, { status, detail, errors }, url) {
  if (status === 413) return url.pathname.endsWith("/read") ? "That file is too large to be a puzzle." : TOO_MUCH;
  const { field = "", code } = errors?.[0] ?? {};
  const own = SENTENCES[kind] ?? SENTENCES[`${field} ${code}`] ?? SENTENCES[code];
  if (own || !detail) return own ?? `The server replied with error ${status}.`;
  if (!detail.startsWith(`${field} `)) return withQuotes(detail);
  const label = code === "bad_character" ? "A word" : (LABELS[field.split(".")[0]] ?? "The word");
  return label + detail.slice(field.length);
}
