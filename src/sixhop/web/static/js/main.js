// Show the view that the address names, and keep the header in step.

import { carried, current, followAddress, linkTo, respell, visit } from "./address.js";
import { ask } from "./api.js";
import { h, put, retitle } from "./dom.js";
import { yieldDrafts } from "./drafts.js";
import { firstLinkView } from "./first_link.js";
import { groupView } from "./groups.js";
import { nodeView } from "./node.js";
import { byLabels } from "./nodes.js";
import { failure, unavailable } from "./notices.js";
import { playView } from "./play.js";
import { returnTo } from "./scrolling.js";
import { searchView } from "./search.js";
import { statisticsView } from "./statistics.js";

const VIEWS = new Map([
  [undefined, { title: "Search", create: searchView }],
  ...["independent", "nearest", "among"].map((name) => [name, { title: "Search", create: groupView(name), isOfSearch: true }]),
  ["node", { title: "Look up", create: nodeView }],
  ["play", { title: "Play", create: playView, needs: "race" }],
  ["first-link", { title: "First link", create: firstLinkView, needs: "first-link" }],
  ["statistics", { title: "Statistics", create: statisticsView, needs: "statistics" }],
]);
const main = document.querySelector("main");
const viewsOf = (info) => (info.rooms_only ? ["play"] : [...VIEWS.keys()]);
let showing = {};

async function render(_state, signal) {
  const place = history.state; // Only an entry that was left has one.
  let info;
  try {
    info = await ask("info", {}, signal); // Each time, as the graph may have been replaced.
  } catch (error) {
    if (signal.aborted) return;
    // A view outlasts a dropped connection: it shows its own failure, and a room reconnects by itself.
    info = error.code === "unreachable" && showing.info?.name === current().graph && showing.info;
    if (!info) {
      showing = {};
      return put(main, instead("sixhop", failure(error)));
    }
  }
  // A shared address must name its graph, or it would mean another once more are installed.
  if (!current().graph) respell({ graph: info.name });
  const state = current(), offered = viewsOf(info);
  const name = offered.includes(state.view) ? state.view : offered[0], view = VIEWS.get(name);
  const key = JSON.stringify([name, info]);
  if (key !== showing.key) {
    const lack = info.lacks[view.needs];
    showing = { key, info, ...(lack ? { element: instead(view.title, unavailable(lack)), update() {} } : view.create(info)) };
    put(main, showing.element);
    showing.linkTabs = showHeader(info, name);
  }
  showing.linkTabs(carried(state));
  retitle(showing.update(state, signal) || view.title);
  if (place) returnTo(place.top, main, signal);
}

/** A notice in place of a view. */
const instead = (title, notice) => h("div", {}, h("h1.unseen", {}, title), notice);

/** Return the function that gives the header's links what the user has asked so far. */
function showHeader(info, shown) {
  const hadFocus = document.activeElement.id;
  const own = VIEWS.get(shown).isOfSearch ? undefined : shown;
  const tabs = viewsOf(info).filter((view) => !VIEWS.get(view).isOfSearch).map((view) =>
    [h("a", { id: `tab-${view}`, "aria-current": view === own && "page" }, VIEWS.get(view).title), "", view]);
  if (!info.lacks.map && !info.rooms_only) tabs.push([h("a", {}, "Map"), "map"]);
  put(document.querySelector("nav"), tabs.map(([tab]) => tab));
  document.getElementById("home").setAttribute("href", linkTo({}));

  const chooser = info.graphs.length > 1 && h("select", {
    id: "graph", "aria-label": "Graph",
    onchange: ({ target }) => visit(linkTo({ graph: target.value, view: shown, ...carried(current()), ...byLabels(carried(current())) })),
  }, info.graphs.map((graph) => h("option", { selected: graph === info.name }, graph)));
  const { name } = info.origin, text = [chooser && name !== info.name && name, ...currency(info.origin)].filter(Boolean).join(", ");
  put(document.getElementById("origin"), chooser || h("strong", {}, name), h("small", { title: text }, text || "undated"));
  document.getElementById(hadFocus)?.focus();
  return (kept) => tabs.forEach(([tab, page, view]) => tab.setAttribute("href", page + linkTo({ view, ...kept })));
}

/** How current and how whole a graph is. The time comes first, as a narrow screen cuts the rest. */
const currency = ({ as_of: time, date, note, partial, text_only: textOnly }) => [
  // Midnight stands in for a dump's time where only its day is known.
  time && time !== `${date}T00:00:00Z` ? `as of ${time.slice(0, 10)} ${time.slice(11, 16)} UTC` : date && `dump of ${date}`,
  note, partial && "partial", textOnly && "only the links in the text",
];

addEventListener("click", (event) => {
  const address = event.target.closest("a")?.getAttribute("href");
  if (!address?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  visit(address);
  if (main.contains(event.target)) yieldDrafts(); // Unlike a tab, it asks something new.
  scrollTo(0, 0);
});
followAddress(render);
