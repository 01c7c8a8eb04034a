// The statistics view.

import { ask } from "./api.js";
import { bars, byDistance, chart, ranking } from "./charts.js";
import { h } from "./dom.js";
import { shownName } from "./labels.js";
import { load } from "./notices.js";
import { figure, nodeAddress, route } from "./parts.js";
import { linkSetSwitch, rulesInForce } from "./rules.js";
import { capitalised, counted, nounOf, number, percent, span } from "./words.js";

const WAITING = "Measuring the whole graph. A large one takes a few minutes, the first time…";
const LONGEST_DRAWN = 100, LEAST_SHARE = 0.0001;

export function statisticsView(info) {
  const area = h("div.stack"), linkSet = linkSetSwitch(info), rules = rulesInForce("Statistics", []);
  return {
    element: h("div", {}, h("h1", {}, "The shape of ", h("bdi", {}, info.origin.name)), linkSet.element, rules.element, area),
    update(state, signal) {
      linkSet.update(state);
      rules.update(state);
      load(area, signal, WAITING, async (signal) => report(info, await ask("statistics", { links: state.links }, signal)));
    },
  };
}

function report(info, found) {
  const nodes = `${nounOf(info)}s`, { distances, directed, diameter_path: longest } = found;
  const pairs = distances.histogram.reduce((sum, count) => sum + count, 0);
  const share = (count) => (count < LEAST_SHARE * pairs ? `< ${percent(LEAST_SHARE)}` : percent(count / pairs));
  const degrees = (title, { histogram }) => bars(title, ["Links", capitalised(nodes)], byBinaryDigits(histogram));
  // An object lists keys that look like numbers first, so the order has to be restored.
  const top = (scores, remark = () => null) => Object.entries(scores).sort(([, a], [, b]) => b - a)
    .map(([name, score]) => [shownName(name), score, nodeAddress(name), remark(name)]);
  return [
    h("div.card.tiles", {}, tiles(found, nodes)),
    !distances.exact && h("p.aside", {},
      `Distances are estimated from ${counted(distances.samples, `random ${nounOf(info)}`)}, which also pick the most central.`),
    info.origin.partial && h("p.aside", {}, `This graph lacks some ${nodes}, so the figures are of this part alone.`),
    h("div.pair", {},
      bars("Distances", ["Links", "Of the pairs with a path"], byDistance(distances.histogram), share),
      longest.length > 1 && chart("The longest shortest path found",
        route(longest.slice(0, LONGEST_DRAWN), { linked: true, finished: longest.length <= LONGEST_DRAWN }),
        longest.length > LONGEST_DRAWN && h("p.aside", {}, `and ${number(longest.length - LONGEST_DRAWN)} more`)),
      degrees(directed ? "Links in" : "Links", found.incoming),
      directed && degrees("Links out", found.outgoing),
      ranking(directed ? "Most linked to" : "Most links", top(found.incoming.top)),
      directed && ranking("Most links out", top(found.outgoing.top)),
      ranking("Highest PageRank", top(found.pagerank), percent),
      ranking(`Most central${found.distances.exact ? "" : " as judged from the sample"}, by harmonic closeness`,
        top(found.closeness, (name) => `${found.central[name].toFixed(2)} links`), (closeness) => closeness.toFixed(3),
        "Closeness is the mean of 1 / distance to all others. Beside it is the mean distance to those in reach.")),
  ];
}

function tiles(found, nodes) {
  const { distances, directed } = found, about = distances.exact ? "" : "≈ ";
  return [
    figure(number(found.nodes), nodes),
    figure(number(found.links), "links"),
    distances.mean !== null && figure(about + number(distances.mean, 2), "links in the mean shortest path"),
    figure(span(found.diameter, found.diameter_at_most), "links in the longest"),
    figure(about + percent(distances.connected_share), "of pairs have a path"),
    figure(number(found.strong_components.largest), "all reach each other"),
    figure(number(found.orphans), directed ? "have no links in" : "have no links"),
    directed ? figure(number(found.dead_ends), "have no links out") : figure(number(found.incoming.mean, 1), "links each, on average"),
  ];
}

/** Bin k holds the degrees with k binary digits. */
const byBinaryDigits = (histogram) =>
  histogram.map((count, digits) => [span(Math.floor(2 ** digits / 2), 2 ** digits - 1), count]);
