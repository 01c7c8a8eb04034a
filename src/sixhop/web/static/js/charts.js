// Bar charts, made of plain tables and lists so that every value can be read, on any screen.

import { h } from "./dom.js";
import { number, span } from "./words.js";

const MOST_BARS = 24;
const tallest = (rows) => Math.max(...rows.map(([, value]) => value)) || 1;

export const chart = (title, ...body) => h("section.card.chart", {}, h("h2", {}, title), body);

/** A bar for each row of a label and a value, under the two `headings`. */
export function bars(title, headings, rows, format = number) {
  const most = tallest(rows);
  return rows.length > 0 && chart(title, h("table.bars", {},
    h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)))),
    h("tbody", {}, rows.map(([label, value], index) =>
      h("tr", { "--size": value / most, "--along": index / rows.length },
        h("th", { scope: "row" }, label), h("td", {}, h("span", {}, format(value))))))));
}

/** Rows for `counts[n]` from n = 1. If there are many, neighbours are merged. */
export function byDistance(counts) {
  const step = Math.ceil((counts.length - 1) / MOST_BARS), rows = [];
  for (let low = 1; low < counts.length; low += step) {
    const merged = counts.slice(low, low + step);
    rows.push([span(low, low + merged.length - 1), merged.reduce((sum, count) => sum + count)]);
  }
  return rows;
}

/** Each row is a label, a value, an address and perhaps a remark. They stay in the order given. */
export function ranking(title, rows, format = number, explanation = null) {
  const most = tallest(rows);
  return rows.length > 0 && chart(title,
    h("ol.ranking", {}, rows.map(([label, value, href, remark]) => h("li", { "--size": value / most },
      h("a", { href, title: label, dir: "auto" }, label), remark && h("small", {}, remark), h("span", {}, format(value))))),
    explanation && h("p.aside", {}, explanation));
}
