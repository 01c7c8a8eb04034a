// Elements are built from nodes and strings, never from markup, so a title is always text.

import { css } from "./looks.js";

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function swatch(colour) {
  const dot = element("i", { className: "swatch" });
  dot.style.background = css(colour);
  return dot;
}

export function tell(message) {
  Object.assign(byId("status"), { textContent: message ?? "", hidden: !message });
}
