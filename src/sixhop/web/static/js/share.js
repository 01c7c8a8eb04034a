// Hand a link to others.

import { announce, h, put } from "./dom.js";

/** A button that copies `url`. Over plain http there is no clipboard API, but a selection can be copied. */
export function shareButton(text, url) {
  const box = h("input", { readonly: true, value: url, "aria-label": text, hidden: true });
  const button = h("button", { type: "button", onclick: copy }, text);

  function copy() {
    box.hidden = false;
    box.select();
    if (!document.execCommand("copy")) return; // The link stays, selected, to be copied by hand.
    box.hidden = true;
    put(button, "Copied").focus();
    announce("Copied");
    setTimeout(() => put(button, text), 2000);
  }
  return h("span.share", {}, button, box);
}
