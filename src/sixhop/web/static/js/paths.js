// One page of paths, each hop with its sentence.

import { change } from "./address.js";
import { h } from "./dom.js";
import { shownName } from "./labels.js";
import { action } from "./notices.js";
import { outsideLink, pager, route } from "./parts.js";
import { rowsOf, tieRow } from "./ties.js";
import { articleUrl, costText, number, tally } from "./words.js";

export const PAGE_LENGTH = 10;
const MOST_MEASURED = 100; // The limit of the API.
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
    cards(info, answer, first, banning),
    pages > 1 && pager("bottom", "paths", page, pages, turnTo));
}

/** Measured paths are not counted, so the list grows and has no pages. */
export const measuredListing = (page) => ({ limit: Math.min(page * PAGE_LENGTH, MOST_MEASURED) });

export function measuredList(info, answer, page, banning, best) {
  const listed = answer.paths.length, hasMore = listed === page * PAGE_LENGTH && listed < MOST_MEASURED;
  return h("section.paths", {},
    h("div.heading", {}, h("h2", {}, listed > 1 ? `The ${listed} ${best} paths` : `The ${best} path`)),
    cards(info, answer, 1, banning),
    hasMore && h("div.row", {}, h("button", { id: "more-paths", type: "button", onclick: () => turnTo(page + 1) }, "List more")));
}

/** A card for each path, numbered from `first`. */
export function cards(info, { paths, how, why, costs }, first, banning) {
  return h("ol", { start: first }, paths.map((path, index) => {
    const shown = route(path, { banning, linked: true, how: how?.[index] });
    if (costs) shown.append(h("small.cost", {}, `costs ${costText(costs[index])}`));
    return h("li.card", {},
      h("span.rank", { "aria-hidden": "true" }, number(first + index)), shown, hops(info, path, why?.[index], how?.[index]));
  }));
}

function hops(info, path, explained, how) {
  if (explained) return h("div.hops", {}, explained.map((hop, i) => hopRow(hop, how?.[i], i / explained.length)));
  if (how?.some(({ text }) => text)) return h("div.hops", {}, how.map((tie, i) => tieRow(tie, i / how.length)));
  if (!articleUrl(info, "")) return null;
  return h("div.row.aside", {}, "Open:", path.map((title) => outsideLink(articleUrl(info, title), title)));
}

/** The sentence of a link that was followed backwards is on the page that the path goes on to. */
function hopRow(hop, tie, along) {
  const place = hop.place && hop.place !== "body" ? hop.place : null;
  const back = tie?.direction === "backward" && hop.source !== tie.source && `links back to ${shownName(hop.target)}`;
  const where = [back, place, hop.section, hop.redirect && `linked as ${hop.redirect}`].filter(Boolean);
  return h("div.hop", { "--along": along },
    h("div.source", {}, outsideLink(hop.url, shownName(hop.source)), h("small", {}, where.join(" · "))),
    h("p", { dir: "auto" }, hop.sentence !== null && marked(hop), hop.note && h("small", {}, hop.note)),
    tie?.text ? rowsOf(tie) : null);
}

function marked({ sentence, start, words }) {
  const letters = [...sentence]; // The server counts code points, and JavaScript does not.
  const after = letters.slice(start + [...words].length);
  return [letters.slice(0, start).join(""), h("mark", {}, words), after.join("")];
}
