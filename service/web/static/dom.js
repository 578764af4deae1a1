// Building elements. Strings always become text nodes, so a word can never become markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const button = (attributes, ...children) =>
  make("button", { type: "button", ...attributes }, ...children);

export const help = (...children) => make("span", { class: "help" }, ...children);

// Puzzle letters are not prose: a phone must not correct them.
export function withoutAutocorrect(input) {
  for (const name of ["autocomplete", "autocorrect", "autocapitalize"]) input.setAttribute(name, "off");
  input.spellcheck = false;
  return input;
}

// Setting a value moves the caret, even if the value is the same.
export function setValue(input, value) {
  if (input.value !== `${value}`) input.value = value;
}

// Replace an element's content. If the focus was inside, it goes to the `data-key` that is wanted,
// or else to the one that had it. Gives true if it had nowhere to go.
export function redraw(element, children, wantedKey = "") {
  const hadFocus = element.contains(document.activeElement);
  const keys = hadFocus ? [wantedKey, document.activeElement.dataset.key].filter(Boolean) : [];
  element.replaceChildren(...[children].flat(Infinity).filter(Boolean));
  const found = keys.map((key) => element.querySelector(`[data-key="${CSS.escape(key)}"]`)).find(Boolean);
  found?.focus({ preventScroll: true });
  return hadFocus && !found;
}

export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

export const on = (id, event, listener) => byId(id).addEventListener(event, listener);

export function download(blob, title, ending) {
  const href = URL.createObjectURL(blob);
  const name = `${title.match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "puzzle"}.${ending}`;
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

// These countries print on Letter.
export const usualPaper = () => (/-(US|CA|MX|PH)\b/.test(navigator.language) ? "letter" : "a4");

export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

// Each button of a table of examples hands over its text.
export function onExample(table, listener) {
  for (const example of table.querySelectorAll("button")) {
    example.addEventListener("click", () => {
      listener(example.textContent, example.dataset);
      scrollTo({ top: 0 });
    });
  }
}
