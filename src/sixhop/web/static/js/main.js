// Show the view that the address names, and keep the header in step.

import { carried, current, followAddress, linkTo, respell, visit } from "./address.js";
import { ask } from "./api.js";
import { h, put } from "./dom.js";
import { firstLinkView } from "./first_link.js";
import { failure, unavailable } from "./notices.js";
import { playView } from "./play.js";
import { searchView } from "./search.js";
import { statisticsView } from "./statistics.js";

const VIEWS = new Map([
  [undefined, { title: "Search", create: searchView }],
  ["play", { title: "Play", create: playView, needs: "race" }],
  ["first-link", { title: "First link", create: firstLinkView, needs: "first-link" }],
  ["statistics", { title: "Statistics", create: statisticsView, needs: "statistics" }],
]);
const main = document.querySelector("main");
let showing = {};

async function render(_state, signal) {
  let info;
  try {
    info = await ask("info", {}, signal); // Each time, as the graph may have been replaced.
  } catch (error) {
    if (signal.aborted) return;
    showing = {};
    return put(main, failure(error));
  }
  // A shared address must name its graph, or it would mean another once more are installed.
  if (!current().graph) respell({ graph: info.name });
  const state = current(), name = VIEWS.has(state.view) ? state.view : undefined, view = VIEWS.get(name);
  const key = JSON.stringify([name, info]);
  if (key !== showing.key) {
    const lack = info.lacks[view.needs];
    showing = { key, ...(lack ? { element: unavailable(lack), update() {} } : view.create(info)) };
    put(main, showing.element);
  }
  showHeader(info, name);
  document.title = `${showing.update(state, signal) || view.title} · sixhop`;
}

function showHeader(info, shown) {
  const { name, date, note, partial } = info.origin;
  const kept = carried(current());
  const hadFocus = document.activeElement.id;
  const tabs = [...VIEWS].map(([view, { title }]) =>
    h("a", { id: `tab-${view}`, href: linkTo({ view, ...kept }), "aria-current": view === shown && "page" }, title));
  put(document.querySelector("nav"), tabs, !info.lacks.map && h("a", { href: `map${linkTo(kept)}` }, "Map"));
  document.getElementById("home").href = linkTo({});

  const chooser = info.graphs.length > 1 && h("select", {
    id: "graph", "aria-label": "Graph",
    onchange: ({ target }) => visit(linkTo({ graph: target.value, view: shown, ...kept })),
  }, info.graphs.map((graph) => h("option", { selected: graph === info.name }, graph)));
  const details = [chooser && name !== info.name && name, date && `dump of ${date}`, note, partial && "partial"];
  const text = details.filter(Boolean).join(", ") || "undated";
  put(document.getElementById("origin"), chooser || h("strong", {}, name), h("small", { title: text }, text));
  document.getElementById(hadFocus)?.focus();
}

addEventListener("click", (event) => {
  const address = event.target.closest("a")?.getAttribute("href");
  if (!address?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  visit(address);
});
followAddress(render);
