// Bar charts, made of plain lists so that they read well without being seen.

import { h } from "./dom.js";
import { compact, number } from "./words.js";

const MOST_LABELS = 14;
const tallest = (rows) => Math.max(...rows.map(([, value]) => value)) || 1;
const chart = (title, body) => h("section.card.chart", {}, h("h2", {}, title), body);

/** Upright bars. Each row is a label and a value. */
export function columns(title, rows, format = compact) {
  const most = tallest(rows), every = Math.ceil(rows.length / MOST_LABELS);
  return chart(title, h("ol.columns", {}, rows.map(([label, value], index) =>
    h(index % every ? "li.unlabelled" : "li",
      { "--size": value / most, "--along": index / rows.length, title: `${label}: ${number(value)}` },
      h("span.label", {}, String(label)),
      h("span.bar"),
      h(every > 1 && value < most ? "span.unseen" : "span.value", {}, format(value))))));
}

/** Level bars, sorted. Each row is a label, a value and an address. */
export function ranking(title, rows, format = number, direction = -1) {
  const most = tallest(rows), sorted = rows.toSorted(([, a], [, b]) => direction * (a - b));
  return rows.length > 0 && chart(title, h("ol.ranking", {}, sorted.map(([label, value, href]) =>
    h("li", { "--size": value / most }, h("a", { href, title: label }, label), h("span", {}, format(value))))));
}
