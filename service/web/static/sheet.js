// The dialog over the page. Opening it is a step in the history, so Back closes it.

import { byId, make } from "./dom.js";
import { notify } from "./notice.js";

const sheet = byId("sheet");

export function openSheet(title, ...content) {
  byId("sheet-title").textContent = title;
  byId("sheet-body").replaceChildren(...content.flat());
  if (sheet.open) return;
  sheet.showModal();
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
}

export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied ${what}.`);
  } catch {
    // Browsers give no clipboard to a page that another machine serves over plain HTTP.
    openSheet(`Copy ${what}`, make("pre", {}, text));
  }
}

sheet.addEventListener("close", () => !sheet.open && history.state?.sheet && history.back());
sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());
addEventListener("popstate", () => sheet.close());
