// A node's own page: what it is, its links, and how far it is from everything.

import { ONLY_LINKS, carried, change, current, linkTo, queryOf, respell } from "./address.js";
import { ask, learnNodes } from "./api.js";
import { bars, byDistance } from "./charts.js";
import { combobox } from "./combobox.js";
import { announce, h, put, retitle } from "./dom.js";
import { shownName } from "./labels.js";
import { resolved } from "./nodes.js";
import { keptArea, load } from "./notices.js";
import { nodeAddress, outsideLink, pageNumber, pager } from "./parts.js";
import { linkSetSwitch, rulesInForce } from "./rules.js";
import { ARROWS } from "./ties.js";
import { articleUrl, capitalised, counted, isLive, nameHint, nounOf, number } from "./words.js";

const LINKS_ON_A_PAGE = 30;

export function nodeView(info) {
  const open = () => change({ name: box.value() });
  const box = combobox(info, { id: "name", label: "Look up", placeholder: nameHint(info), onchoose: open });
  const about = h("div"), linkSet = linkSetSwitch(info), rest = h("div.stack");
  const rules = rulesInForce("Look up", [ONLY_LINKS], (removal) => (box.input.focus({ preventScroll: true }), change(removal)));
  const sides = info.directed === false ? ["out"] : ["out", "in"];
  const lists = sides.map(() => keptArea(h("div"), "Reading the links…"));
  const reach = keptArea(h("div.pair"), "Measuring the distance to everything…");
  const parts = [linkSet.element, rules.element, h(`div${sides.length > 1 ? ".pair" : ""}`, {}, lists.map((list) => list.element)), reach.element];
  let listedName;

  const element = h("div.stack", {},
    h("h1.unseen", {}, `Look up any ${nounOf(info)}`),
    h("form.card.ends.single", { onsubmit: (event) => (event.preventDefault(), open()) },
      box.element, h("button.primary", {}, "Open")),
    about, rest);

  function showLinks(state, signal) {
    const { name, links } = state;
    if (!rest.hasChildNodes()) put(rest, parts);
    sides.forEach((side, i) =>
      lists[i].show([name, links, state[ONLY_LINKS], state[side]], signal, (signal) => linkList(info, state, side, signal)));
    if (!info.lacks.statistics) reach.show([name, links, state[ONLY_LINKS].length > 0], signal, (signal) => distanceCharts(info, state, signal));
  }

  function update(typed, untilNext) {
    box.show(typed.name);
    linkSet.update(typed);
    rules.update(typed);
    if (typed.name !== listedName) put(rest);
    load(about, untilNext, "Looking it up…", async (signal) => {
      const state = await resolved(typed, ["name"], signal, isLive(info)), { name } = state;
      if (!name) return h("div.welcome", {}, h("p", {}, `See what any ${nounOf(info)} is, what it links to, and how far it is from the rest.`));
      box.show((listedName = name));
      retitle(shownName(name));
      announce(shownName(name));
      showLinks(state, untilNext);
      return aboutCard(info, (await ask("node", { name }, signal)).nodes[0]);
    });
    return typed.name && shownName(typed.name);
  }
  return { element, update };
}

function aboutCard(info, { name, label, description, tags }) {
  const kept = carried(current()), url = articleUrl(info, String(name));
  const isOnlyTags = tags.join(", ").startsWith(description);
  const button = (href, text) => h("a.button", { href }, text);
  return h("article.card.about", {},
    h("h2", {}, outsideLink(url, label ?? name), label && [" ", h("small", {}, String(name))]),
    description && !isOnlyTags && h("p", { dir: "auto" }, description),
    tags.length > 0 && h("ul.row.tags", { "aria-label": "Tags" }, tags.map((tag) => h("li", { dir: "auto" }, tag))),
    h("div.row", {},
      button(linkTo({ ...kept, source: name }), "Paths from here"),
      button(linkTo({ ...kept, target: name }), "Paths to here"),
      !info.lacks["first-link"] && button(linkTo({ view: "first-link", ...kept, start: name }), "First links"),
      info.map && button(`map?${queryOf({ graph: info.name, card: name, ...kept })}`, "See on the map")));
}

async function linkList(info, state, side, signal) {
  const page = pageNumber(state[side]), offset = (page - 1) * LINKS_ON_A_PAGE;
  const question = { name: state.name, links: state.links, [ONLY_LINKS]: state[ONLY_LINKS], incoming: side === "in", offset, limit: LINKS_ON_A_PAGE };
  const { count, nodes, exact } = await ask("links", question, signal);
  await learnNodes(Object.fromEntries(nodes.map(({ name, label }) => [name, label])));
  const way = ({ direction }) => info.directed === false && direction !== "both" && `${ARROWS[direction]} `;
  const pages = Math.max(Math.ceil(count / LINKS_ON_A_PAGE), 1);
  if (page > pages) { // The address is older than the graph, or was typed.
    respell({ [side]: pages });
    return linkList(info, { ...state, [side]: pages }, side, signal);
  }
  return h("section.card.chart.neighbours", {},
    h("h2", {}, counted(count, "link"), info.directed !== false && ` ${side}`, !exact && " in this part of the wiki"),
    h("ul", {}, nodes.map(({ name, how }) =>
      h("li", {}, h("a", { href: nodeAddress(name) }, h("bdi", {}, shownName(name))),
        how?.map((tie) => h("small.tied", { dir: "auto" }, way(tie), tie.text))))),
    pages > 1 && pager(side, `links ${side}`, page, pages, (to) => change({ [side]: to }, { replace: true })));
}

async function distanceCharts(info, { name, links, [ONLY_LINKS]: linkRules }, signal) {
  const { nodes, directed, outward, inward } = await ask("statistics/page", { page: name, links }, signal);
  const chartOf = (verb, { histogram, nodes: reached, mean }) => {
    const title = `${verb} ${number(reached)} of ${counted(nodes - 1, "other")}${linkRules.length ? " by any link" : ""}`;
    if (!reached) return h("section.card", {}, h("h2", {}, title));
    return bars(`${title}, in ${counted(mean, "link", 2)} on average`, ["Links", capitalised(`${nounOf(info)}s`)], byDistance(histogram));
  };
  return [chartOf("Reaches", outward), directed && chartOf("Reached from", inward)];
}
