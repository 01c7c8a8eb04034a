// One page of paths, each hop with its sentence.

import { change } from "./address.js";
import { h } from "./dom.js";
import { action } from "./notices.js";
import { outsideLink, pager, route } from "./parts.js";
import { articleUrl, number, tally } from "./words.js";

export const PAGE_LENGTH = 10;
const LAST_PAGE = 10_000; // The API skips no more than 100,000 paths.

const turnTo = (page) => change({ page });

export function pathList(info, answer, page, banning) {
  const first = (page - 1) * PAGE_LENGTH + 1, { paths, count } = answer;
  const pages = Math.min(Math.ceil((count ?? 1) / PAGE_LENGTH), LAST_PAGE);
  const shown = `${number(first)}–${number(first + paths.length - 1)} of ${answer.count_is_lower_bound ? "at least " : ""}${tally(count ?? 1)}`;
  const order = info.lacks.natural ? "" : ", the most natural first";
  if (!paths.length) return h("div.row", {}, action("Back to the first page of paths", () => change({})));
  return h("section.paths", { id: "paths" },
    h("div.heading", {},
      h("h2", {}, count > 1 ? "The paths" : "The path"),
      count > 1 && h("span.aside", {}, shown + order),
      pages > 1 && pager("top", "paths", page, pages, turnTo)),
    h("ol", { start: first }, paths.map((path, index) => h("li.card", {},
      h("span.rank", { "aria-hidden": "true" }, number(first + index)),
      route(path, { banning, linked: true }),
      hops(info, path, answer.why?.[index])))),
    pages > 1 && pager("bottom", "paths", page, pages, turnTo));
}

function hops(info, path, explained) {
  if (explained) return h("div.hops", {}, explained.map((hop, i) => hopRow(hop, i / explained.length)));
  if (!articleUrl(info, "")) return null;
  return h("div.row.aside", {}, "Open:", path.map((title) => outsideLink(articleUrl(info, title), title)));
}

function hopRow(hop, along) {
  const place = hop.place && hop.place !== "body" ? hop.place : null;
  const where = [place, hop.section, hop.redirect && `linked as ${hop.redirect}`].filter(Boolean);
  return h("div.hop", { "--along": along },
    h("div.source", {}, outsideLink(hop.url, hop.source), h("small", {}, where.join(" · "))),
    h("p", { dir: "auto" }, hop.sentence !== null && marked(hop), hop.note && h("small", {}, hop.note)));
}

function marked({ sentence, start, words }) {
  const letters = [...sentence]; // The server counts code points, and JavaScript does not.
  const after = letters.slice(start + [...words].length);
  return [letters.slice(0, start).join(""), h("mark", {}, words), after.join("")];
}
