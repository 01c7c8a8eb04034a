// The few things that all the map's panels do with elements.

import { h } from "../js/dom.js";
import { css } from "./looks.js";

export const byId = (id) => document.getElementById(id);

export function swatch(colour) {
  const dot = h("i.swatch");
  dot.style.background = css(colour);
  return dot;
}
