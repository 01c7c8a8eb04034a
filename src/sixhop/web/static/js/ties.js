// How two linked nodes are tied: which way their link runs, and what its rows say.

import { h } from "./dom.js";
import { shownName } from "./labels.js";
import { costText, number, valueText } from "./words.js";

export const ARROWS = { forward: "→", backward: "←", both: "↔" };

/** One link of a path, where a wiki would have its sentence. */
export function tieRow(tie, along) {
  const [source, target] = [tie.source, tie.target].map((name) => h("bdi", {}, shownName(name)));
  return h("div.hop.tie", { "--along": along },
    h("div.source", {}, source, ` ${ARROWS[tie.direction]} `, target, tie.cost !== null && h("small", {}, `costs ${costText(tie.cost)}`)),
    rowsOf(tie));
}

/** The summary of a link's rows. Where there are several, it unfolds to the first of them. */
export function rowsOf({ text, count, rows }) {
  const columns = [...new Set(rows.flatMap(({ values }) => Object.keys(values)))];
  if (count < 2 || !columns.length) return h("p", { dir: "auto" }, text);
  const cell = (content) => h("td", { dir: "auto" }, content);
  const line = ({ source, target, values }) => h("tr", {},
    [source, target].map(shownName).map(cell),
    columns.map((name) => cell(Object.hasOwn(values, name) && valueText(values[name]))));
  return h("details", {}, h("summary", { dir: "auto" }, text),
    h("div.rows", { tabindex: 0 }, h("table", {},
      h("thead", {}, h("tr", {}, ["From", "To", ...columns].map((name) => h("th", { scope: "col" }, name)))),
      h("tbody", {}, rows.map(line)))),
    count > rows.length && h("small", {}, `The first ${rows.length} of ${number(count)} rows`));
}
