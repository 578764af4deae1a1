// A line at the foot of the screen that says what has just happened, and may offer to undo it.

import { button, byId, make } from "./dom.js";

const SHOWN_MS = 4000;
const notice = byId("notice");
let timer;

// An offer to undo stays until it is dismissed, or the next change makes it untrue.
export function notify(text, undo = null) {
  dismissNotice();
  const action = (label, act) => button({ class: "link", click: () => (dismissNotice(), act?.()) }, label);
  notice.append(make("span", {}, text), ...(undo ? [action("Undo", undo), action("Dismiss")] : []));
  if (!undo) timer = setTimeout(dismissNotice, SHOWN_MS);
}

export function dismissNotice() {
  clearTimeout(timer);
  notice.replaceChildren();
}
