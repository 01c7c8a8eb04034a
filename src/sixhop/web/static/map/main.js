// The viewer: one state, and what follows from each change to it.

import { loadMap } from "./data.js";
import { byId, tell } from "./dom.js";
import { colourOf, dotColours, dotSizes } from "./looks.js";
import { Overlay } from "./overlay.js";
import { choicesFor, showCard, showChoices, showLegend, showLevels, showRoute } from "./panels.js";
import { firstLinkChain, givenPath, routeFromRoot } from "./routes.js";
import { Scene } from "./scene.js";
import { setUpSearch } from "./search.js";

const PANELS = "header > *, #options, #level-bar, #side, #corner";
const WIDE_SCREEN = "(min-width: 1001px)";

const report = (error) => tell(error.message);

class Viewer {
  state = { layout: "neighbours", size: "links", colour: "region", kind: "route" };

  constructor(map, query) {
    this.map = map;
    this.state.layout = map.layout;
    for (const [setting, values] of Object.entries(choicesFor(map))) {
      if (values.includes(query.get(setting))) this.state[setting] = query.get(setting);
    }
    this.scene = new Scene(byId("stars"), map.layouts[this.state.layout], {
      hover: (node) => this.hover(node),
      click: (node) => this.change({ selected: node }),
      frame: () => this.drawOverlay(),
      error: (error) => tell(`The map needs WebGL 2, which failed here: ${error.message}`),
    });
    this.overlay = new Overlay(byId("labels"), map, this.scene);
    this.connect(query);
    this.change({ tree: map, hidden: new Set(), size: this.state.size });
    if (query.has("path")) this.follow(givenPath(map, query.getAll("path")));
  }

  connect(query) {
    const { map, state } = this;
    document.title = `${map.origin} · sixhop map`;
    byId("origin").textContent = `${map.origin}\n${map.coverage}`;
    if (map.served)
      byId("home").href = `/?${new URLSearchParams([...query].filter(([key]) => key === "graph"))}`;
    byId("options").open = matchMedia(WIDE_SCREEN).matches;
    byId("show-chain").hidden = !map.firstLinks;
    if (!map.treeFrom) {
      const title =
        "This file is too large to hold the links. Use sixhop map --root, or the web app.";
      Object.assign(byId("make-root"), { disabled: true, title });
    }
    byId("show-route").onclick = () => this.trace(state.selected, "route");
    byId("show-chain").onclick = () => this.trace(state.selected, "chain");
    byId("make-root").onclick = () => this.reroot(state.selected).catch(report);
    byId("root").onclick = () => state.tree.root < map.size && this.trace(state.tree.root, "route");
    byId("close").onclick = () => this.clear();
    byId("reset").onclick = () => this.scene.flyTo([]);
    document.onkeydown = (event) => {
      if (event.key === "Escape") this.clear();
      if (event.key !== "/" || event.target === byId("search")) return;
      event.preventDefault();
      byId("search").focus();
    };
    showChoices(map, state, (changes) => this.change(changes));
    setUpSearch(
      map,
      (node) => colourOf(map, state, node),
      (node) => this.trace(node, state.kind),
    );
  }

  change(changes) {
    const { map, scene } = this,
      state = Object.assign(this.state, changes);
    const changed = (...keys) => keys.some((key) => key in changes);
    const arrays = {};
    tell(null);
    if (changed("layout")) scene.morphTo(map.layouts[state.layout]);
    if (changed("layout")) scene.flyTo(this.routeNodes());
    if (changed("size")) arrays.sizes = dotSizes(map[state.size]);
    if (changed("tree", "colour", "hidden", "route")) arrays.colours = dotColours(map, state);
    if (changed("tree")) showLevels(map, state, (level) => this.toggle(level));
    if (changed("tree", "colour")) showLegend(map, state);
    if (changed("route", "colour")) showRoute(map, state, (selected) => this.change({ selected }));
    if (changed("selected", "tree")) showCard(map, state).catch(report);
    byId("side").hidden = state.selected === undefined && !state.route;
    for (const kind of ["route", "chain"]) {
      byId(`show-${kind}`).ariaPressed = state.kind === kind && state.route?.of === state.selected;
    }
    scene.show(arrays);
    if (map.served) this.rememberInAddress(changed("route"));
  }

  rememberInAddress(routeChanged) {
    const { layout, size, colour, tree, route } = this.state,
      query = new URLSearchParams(location.search);
    for (const setting of Object.entries({ layout, size, colour, root: tree.rootName }))
      query.set(...setting);
    if (routeChanged) {
      query.delete("path");
      for (const stop of route?.stops ?? []) {
        query.append("path", typeof stop === "number" ? this.map.names[stop] : stop);
      }
    }
    history.replaceState(null, "", `?${query}`);
  }

  // Tells whether the level now shows.
  toggle(level) {
    const { hidden } = this.state;
    if (!hidden.delete(level)) hidden.add(level);
    this.change({ hidden });
    return !hidden.has(level);
  }

  trace(node, kind) {
    const { map, state } = this;
    const route =
      kind === "chain" ? firstLinkChain(map, node) : routeFromRoot(map, state.tree, node);
    this.follow({ ...route, of: node }, { selected: node, kind });
  }

  follow(route, changes) {
    this.change({ route, ...changes });
    this.scene.flyTo(this.routeNodes());
  }

  routeNodes() {
    return this.state.route?.stops.filter((stop) => typeof stop === "number") ?? [];
  }

  async reroot(node) {
    this.change({ tree: await this.map.treeFrom(node), hidden: new Set(), route: undefined });
  }

  clear() {
    byId("search").value = "";
    byId("search").blur();
    this.change({ selected: undefined, route: undefined });
  }

  hover(node) {
    const tooltip = byId("tooltip"),
      spot = this.overlay.spotOf(node);
    this.scene.pointing = Boolean(spot);
    tooltip.hidden = !spot;
    if (!spot) return;
    tooltip.textContent = this.map.titles[node];
    Object.assign(tooltip.style, { left: `${spot.x}px`, top: `${spot.y}px` });
  }

  drawOverlay() {
    this.hover(undefined);
    this.overlay.draw(
      this.state,
      [...document.querySelectorAll(PANELS)].map((panel) => panel.getBoundingClientRect()),
    );
    document.body.classList.add("ready");
  }
}

async function start() {
  const query = new URLSearchParams(location.search);
  globalThis.viewer = new Viewer(await loadMap(query), query); // For the console, and for tests.
}

start().catch(report);
