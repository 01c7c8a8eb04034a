// The statistics view.

import { linkTo } from "./address.js";
import { ask } from "./api.js";
import { columns, ranking } from "./charts.js";
import { h } from "./dom.js";
import { shownName } from "./labels.js";
import { load } from "./notices.js";
import { figure, route } from "./parts.js";
import { compact, counted, number, percent } from "./words.js";

const WAITING = "Measuring the whole graph. A large one takes a few minutes, the first time…";
const LEAST_SHARE_NAMED = 0.001;

export function statisticsView(info) {
  const area = h("div.stack");
  return {
    element: h("div", {}, h("h1", {}, "The shape of ", h("bdi", {}, info.origin.name)), area),
    update({ links }, signal) {
      load(area, signal, WAITING, async () => report(info, await ask("statistics", { links }, signal)));
    },
  };
}

function report(info, found) {
  const noun = info.origin.site ? "article" : "node", { distances, diameter } = found;
  const top = (scores, end) => Object.entries(scores).filter(([, score]) => score !== null)
    .map(([name, score]) => [shownName(name), score, linkTo({ [end]: name })]);
  const pairs = distances.histogram.reduce((sum, count) => sum + count, 0);
  const share = (count) => (count < LEAST_SHARE_NAMED * pairs ? "" : `${number((100 * count) / pairs, 1)}%`);
  return [
    h("div.card.tiles", {},
      figure(number(found.nodes), `${noun}s`),
      figure(number(found.links), "links"),
      distances.mean !== null && figure(number(distances.mean, 2), "degrees apart, on average"),
      figure(`${diameter < found.diameter_at_most ? "≥ " : ""}${diameter}`, "degrees at most"),
      figure(percent(distances.connected_share), "of pairs have a path"),
      figure(number(found.strong_components.largest), "all reach each other"),
      figure(number(found.orphans), "have no links in"),
      figure(number(found.dead_ends), "have no links out")),
    !distances.exact && h("p.aside", {}, `Distances are estimated from ${counted(distances.samples, `random ${noun}`)}.`),
    h("div.pair", {},
      columns("Pairs by degrees apart", distances.histogram.map((count, n) => [n, count]).slice(1), share),
      h("section.card.chart", {}, h("h2", {}, "The longest shortest path found"), route(found.diameter_path)),
      degreeChart(`How many ${noun}s have so many links${found.directed ? " in" : ""}`, found.incoming),
      found.directed && degreeChart(`How many ${noun}s have so many links out`, found.outgoing),
      ranking("Most linked to", top(found.incoming.top, "target")),
      found.directed && ranking("Most links out", top(found.outgoing.top, "source")),
      ranking("Highest PageRank", top(found.pagerank, "target"), percent),
      ranking("Most central, by mean distance to the rest", top(found.central, "source"), (mean) => mean.toFixed(2), 1)),
  ];
}

/** Bin k holds the degrees with k binary digits. */
const degreeChart = (title, { histogram }) =>
  columns(title, histogram.map((count, digits) => [digits < 2 ? digits : `${compact(2 ** (digits - 1))}+`, count]));
