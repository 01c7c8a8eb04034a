// The viewer. Its controls only change the address, from which `show` works out all that is drawn:
//   layout, size, colour, hide   how the dots look, and the levels that are hidden
//   root, card                   where the levels count from, and the page whose card is open
//   trace                        "route" or "chain": always that of the open card
//   path                         a path from elsewhere, drawn once the server has checked it

import { change } from "../js/address.js";
import { combobox } from "../js/combobox.js";
import { announce, put } from "../js/dom.js";
import { notice } from "../js/notices.js";
import { byId } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { dotColours, dotSizes } from "./looks.js";
import { Overlay } from "./overlay.js";
import { choicesFor, freeRoom, showCard, showChoices, showLegend, showLevels, showPressed, showRoute } from "./panels.js";
import { Scene } from "./scene.js";

const PANELS = "header > *, #options, #level-bar, #side, #corner";
const wideScreen = matchMedia("(min-width: 1001px)");
const NOTHING_CHOSEN = { card: null, trace: null, path: [] };

const subjectOf = ({ root = null, card = null, trace = null, path }) => ({ root, card, trace, path });
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Viewer {
  state = {};
  fault = null; // The notice that nothing can be drawn.
  subject = subjectOf(NOTHING_CHOSEN); // The last that could be shown, to go on from after a failure.

  constructor(source, address) {
    const { map } = Object.assign(this, { source, map: source.map });
    const looks = this.looksIn(address);
    this.scene = new Scene(byId("stars"), map.layouts[looks.layout], {
      hover: (x, y) => this.hover(x < 0 ? {} : this.targetAt(x, y)),
      click: (x, y) => this.open(this.targetAt(x, y)),
      frame: () => this.drawOverlay(),
      error: (error) => put(byId("notice"), (this.fault = notice("The map needs WebGL 2", `It failed here: ${error.message}`))),
    });
    this.overlay = new Overlay(byId("labels"), map, this.scene);
    this.connect();
    this.state.layout = looks.layout;
    this.draw({ ...looks, tree: map });
  }

  connect() {
    const { map, source, state } = this;
    const find = (card) => this.visit({ card, trace: state.trace ?? "route", path: [] });
    const clear = () => (this.search.clear(), this.visit(NOTHING_CHOSEN));
    this.search = combobox({ nodes: map.size, lacks: {} }, {
      id: "search", label: "Find a page", placeholder: "Find a page",
      suggest: async (text) => source.finder.suggest(text),
      onchoose: (name) => (this.search.input.blur(), find(name)),
    });
    put(byId("finder"), this.search.element);
    byId("origin").textContent = `${map.origin}\n${map.coverage}`;
    wideScreen.onchange = () => (byId("options").open = wideScreen.matches);
    wideScreen.onchange();
    byId("show-chain").hidden = !map.hasChains;
    Object.assign(byId("make-root"), { disabled: Boolean(source.fixedRoot), title: source.fixedRoot || "" });
    for (const trace of ["route", "chain"])
      byId(`show-${trace}`).onclick = () => this.visit({ trace: trace === state.trace ? null : trace, path: [] });
    byId("make-root").onclick = () => this.visit({ root: state.card.name, trace: null, path: [], hide: [] });
    byId("root").onclick = () => find(state.tree.rootName);
    byId("close").onclick = clear;
    byId("dismiss").onclick = () => this.visit({});
    byId("reset").onclick = () => this.scene.flyTo([]);
    addEventListener("resize", () => requestAnimationFrame(() => this.flyToSubject()));
    listenToKeys(this.scene, { search: this.search.input, clear });
    showChoices(map, change);
  }

  visit(changes) {
    change({ ...this.subject, ...changes });
  }

  // Names and rings are drawn over the dots, and so come first.
  targetAt(x, y) {
    return this.overlay.pick(x, y) ?? { node: this.scene.pick(x, y) };
  }

  // The name of an area opens the page of that name, or else leads into the area.
  open({ node, members, title }) {
    if (members) node ??= this.map.nodeOf(title);
    if (node === undefined && members) this.scene.flyTo(members, freeRoom());
    else this.select(node);
  }

  // A given path stays only while the card is of one of its stops.
  select(node) {
    if (node === undefined) return this.state.route || this.visit(NOTHING_CHOSEN);
    this.clicked = node;
    this.visit({ card: this.map.names[node], ...(this.state.route?.stops.includes(node) || { path: [] }) });
  }

  toggle(level) {
    const hidden = new Set(this.state.hidden);
    if (!hidden.delete(level)) hidden.add(level);
    change({ hide: [...hidden] });
  }

  looksIn(address) {
    const looks = { hidden: new Set(address.hide.map(Number)) }, usual = { layout: this.map.layout };
    for (const [setting, values] of Object.entries(choicesFor(this.map)))
      looks[setting] = values.includes(address[setting]) ? address[setting] : usual[setting] ?? values[0];
    return looks;
  }

  async show(address, signal) {
    this.draw(this.looksIn(address));
    if (same(subjectOf(address), this.subject)) return;
    const subject = subjectOf(await this.source.resolved(address, signal));
    const found = await this.lookUp(subject, signal);
    signal.throwIfAborted();
    this.subject = subject;
    this.draw(found);
    this.search.show(subject.card);
    announce([found.card?.title, found.route?.note].filter(Boolean).join(". "));
    if (found.route || found.card?.node !== this.clicked || this.isCovered(this.clicked)) this.flyToSubject();
    this.clicked = undefined;
  }

  async lookUp({ root, card: name, trace, path }, signal) {
    const { map, source } = this;
    const known = [map, this.state.tree].find(({ rootName }) => rootName === (root || map.rootName));
    const tree = known ?? (await source.tree(root, signal));
    const card = name ? await source.card(name, signal) : null;
    const found = { tree, card, trace: null, route: null };
    if (path.length) return { ...found, route: await source.path(path, signal) };
    if (card && trace === "route") return { ...found, trace, route: await source.route(tree, card, signal) };
    if (card && trace === "chain" && map.hasChains) return { ...found, trace, route: await source.chain(card, signal) };
    return found;
  }

  // Only what has changed is drawn again: a million colours take a while.
  draw(next) {
    const { map, scene, state } = this, before = { ...state }, arrays = {};
    Object.assign(state, next);
    const differs = (key) =>
      key === "hidden" ? !same([...state.hidden], [...(before.hidden ?? [])]) : state[key] !== before[key];
    const changed = (...keys) => keys.some(differs);
    if (changed("size")) arrays.sizes = dotSizes(map[state.size]);
    if (changed("tree", "colour", "hidden", "route", "card")) arrays.colours = dotColours(map, state);
    if (changed("tree")) showLevels(map, state, (level) => this.toggle(level));
    if (changed("tree", "colour")) showLegend(map, state);
    if (changed("route", "colour")) showRoute(map, state, (node) => this.select(node));
    if (changed("card", "tree")) showCard(map, state);
    showPressed(map, state);
    byId("side").hidden = !state.card && !state.route;
    if (state.card?.name !== before.card?.name) byId("side").scrollTop = 0;
    document.title = `${state.card?.title ?? map.origin} · sixhop map`;
    if (changed("layout")) {
      scene.morphTo(map.layouts[state.layout]);
      scene.flyTo(this.subjectNodes(), freeRoom());
    }
    scene.show(arrays);
  }

  subjectNodes() {
    return [this.state.card?.node, ...(this.state.route?.stops ?? [])].filter((stop) => typeof stop === "number");
  }

  flyToSubject() {
    const nodes = this.subjectNodes();
    if (nodes.length) this.scene.flyTo(nodes, freeRoom());
  }

  isCovered(node) {
    const spot = this.overlay.spotOf(node);
    return spot && document.elementFromPoint(spot.x, spot.y) !== byId("stars");
  }

  hover({ node, members }) {
    const tooltip = byId("tooltip"), spot = this.overlay.spotOf(node);
    this.scene.pointing = Boolean(spot || members);
    tooltip.hidden = !spot;
    if (!spot) return;
    tooltip.textContent = this.map.titles[node];
    Object.assign(tooltip.style, { left: `${spot.x}px`, top: `${spot.y}px` });
  }

  drawOverlay() {
    this.hover({});
    this.overlay.draw(this.state, [...document.querySelectorAll(PANELS)].map((panel) => panel.getBoundingClientRect()));
    document.body.classList.add("ready");
  }
}
