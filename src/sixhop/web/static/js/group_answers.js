// What each question about a group has found: `nothing`, or its `figures`, its `finding` in words and its `list`.
// `under` qualifies what is said not to exist, as it may be there without the rules.

import { h } from "./dom.js";
import { shownName } from "./labels.js";
import { figure } from "./parts.js";
import { cards } from "./paths.js";
import { costText, number, plural } from "./words.js";

const listed = (texts, type) => new Intl.ListFormat("en-GB", { type }).format(texts);
const count = (length, noun) => figure(number(length), plural(length, noun));
const section = (heading, list) => h("section.paths", {}, h("div.heading", {}, h("h2", {}, heading)), list);

export function independentAnswer(info, found, { banning, under }) {
  const { source, target, paths, cut, exact } = found;
  if (!paths.length) return { nothing: `${exact ? "No path" : "Found no path"} from ${shownName(source)} to ${shownName(target)}` };
  const every = paths[0].length === 2 ? "Every other route" : "Every route";
  const noMore = cut?.length ? `${every}${under} runs through ${listed(cut.map(shownName), "disjunction")}.` : `There is no route but the direct link${under}.`;
  return {
    figures: count(paths.length, "independent path"),
    finding: cut ? noMore : "These paths share no node but their ends. There may be more.",
    list: section(paths.length > 1 ? "The paths" : "The path", cards(info, found, 1, banning)),
  };
}

export function nearestAnswer(info, { name, tags, incoming, nodes }, { banning, under, limit }) {
  const tagged = `with the tag ${listed(tags, "disjunction")}`, way = `${incoming ? "can reach" : "can be reached from"} ${shownName(name)}`;
  if (!nodes.length) return { nothing: `No node ${tagged} ${way}` };
  const each = (field) => nodes[0][field] !== null && nodes.map((node) => node[field]);
  const paths = { paths: each("path"), how: each("how") || null, why: each("why") || null, costs: each("cost") };
  return {
    figures: [count(nodes.length, "node"), figure(number(nodes[0].distance), `${plural(nodes[0].distance, "link")} to the nearest`)],
    finding: `The nearest ${tagged} is ${shownName(nodes[0].name)}.${nodes.length < limit ? ` Only ${number(nodes.length)} ${way}${under}.` : ""}`,
    list: section("The nearest first", cards(info, paths, 1, banning)),
  };
}

export function amongAnswer(info, { members, tree, unjoined, cost, why }, { banning, under }) {
  const apart = listed(unjoined.map(shownName), "conjunction");
  if (!tree.length) return { nothing: `No two of ${apart} can be joined` };
  const links = { paths: tree.map(({ source, target }) => [source, target]), how: tree.map((tie) => [tie]), why: why?.map((hop) => [hop]) };
  return {
    figures: [figure(number(members.length - unjoined.length), "joined"), count(tree.length, "link"), cost !== null && figure(costText(cost), "cost")],
    finding: `${apart && `${apart} cannot be joined to the others${under}. `}A ${cost === null ? "smaller" : "better"} tree may exist.`,
    list: section("The links", cards(info, links, 1, banning)),
  };
}
