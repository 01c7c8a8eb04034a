// Hand a link or a score to others.

import { announce, h, put } from "./dom.js";

/** A button that copies one `line`. Over plain http there is no clipboard API, but a selection can be copied. */
export function shareButton(text, line) {
  const box = h("input", { readonly: true, value: line, "aria-label": text, hidden: true });
  const button = h("button", { type: "button", onclick: copy }, text);

  function copy() {
    box.hidden = false;
    box.select();
    if (!document.execCommand("copy")) return; // The line stays, selected, to be copied by hand.
    box.hidden = true;
    put(button, "Copied").focus();
    announce("Copied");
    setTimeout(() => put(button, text), 2000);
  }
  return h("span.share", {}, button, box);
}
