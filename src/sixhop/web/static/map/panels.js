// The panels around the map. Each is drawn from the state, and reports what is clicked.

import { h, put } from "../js/dom.js";
import { counted, isWebAddress, number, urlAt } from "../js/words.js";
import { GRID, areaTitle } from "./bundle.js";
import { byId, swatch } from "./dom.js";
import { colourOf, css, levelColour, regionColour } from "./looks.js";
import { UNREACHED, rootTitle } from "./routes.js";

const CAPTIONS = {
  neighbours: "Neighbours",
  pca: "PCA",
  tsne: "t-SNE",
  links: "Links",
  words: "Words",
  images: "Images",
  region: "Region",
  level: "Level",
};

export function choicesFor(map) {
  const size = ["links", "words", "images"].filter((measure) => map[measure]);
  return { layout: Object.keys(map.layouts), size, colour: ["region", "level"] };
}

export function showChoices(map, choose) {
  for (const [setting, values] of Object.entries(choicesFor(map))) {
    put(byId(setting), values.map((value) =>
      h("button", { value, onclick: () => choose({ [setting]: value }) }, CAPTIONS[value])));
  }
}

/** Buttons are kept and not made again, so that the focus stays on them. */
export function showPressed(map, state) {
  for (const setting of Object.keys(choicesFor(map))) {
    for (const button of byId(setting).children) button.ariaPressed = button.value === state[setting];
  }
  for (const button of byId("levels").children) button.ariaPressed = !state.hidden.has(Number(button.value));
  for (const kind of ["route", "chain"]) byId(`show-${kind}`).ariaPressed = state.trace === kind;
}

function levelName(map, level) {
  return level === UNREACHED ? "∞" : level === map.lastLevel ? `${level}+` : String(level);
}

function levelSizes(tree) {
  const sizes = new Uint32Array(UNREACHED + 1);
  for (const level of tree.levels) sizes[level]++;
  return [...sizes.entries()].filter(([, size]) => size);
}

export function showLevels(map, state, toggle) {
  byId("root").textContent = rootTitle(map, state.tree);
  const buttons = levelSizes(state.tree).map(([level, size]) => {
    const title = `${level === UNREACHED ? "Not reached" : `Level ${levelName(map, level)}`}: ${counted(size, "page")}`;
    const button = h("button", { title, value: level, "aria-label": title }, levelName(map, level));
    button.onclick = () => toggle(level);
    button.style.color = css(levelColour(level));
    return button;
  });
  put(byId("levels"), buttons);
}

export function showLegend(map, state) {
  const entries =
    state.colour === "level"
      ? levelSizes(state.tree).map(([level, size]) => [
          levelColour(level),
          `${levelName(map, level)}: ${counted(size, "page")}`,
        ])
      : Object.entries(map.regions).map(([region, name]) => [
          regionColour(region),
          areaTitle(map, name),
        ]);
  byId("legend-note").textContent =
    state.colour === "level" ? "Links from the root" : "Regions, by a common tag or link";
  put(byId("legend"), entries.map(([colour, title]) => h("li", { title }, swatch(colour), title)));
}

export function showRoute(map, state, select) {
  const focused = byId("stops").contains(document.activeElement);
  byId("route").hidden = !state.route;
  byId("route-note").textContent = state.route?.note ?? "";
  const items = (state.route?.stops ?? []).map((stop) => {
    if (typeof stop === "string") return h("li", {}, stop);
    const current = stop === state.card?.node && "true";
    const button = h("button", { dir: "auto", "aria-current": current, onclick: () => select(stop) }, map.titles[stop]);
    return h("li", {}, swatch(colourOf(map, state, stop)), button);
  });
  put(byId("stops"), items);
  if (focused) byId("stops").querySelector("[aria-current]")?.focus();
}

function countsOf(map, tree, node) {
  const exact = (counts) => counts && number(counts[node]);
  const capped = (counts) => (counts?.[node] === GRID ? `${exact(counts)}+` : exact(counts));
  const level = levelName(map, tree.levels[node]);
  const counts = {
    words: capped(map.words),
    "links in": exact(map.links),
    images: capped(map.images),
    level,
  };
  return Object.entries(counts).filter(([, value]) => value);
}

function whereabouts(map, node) {
  if (node === undefined) return "It is not among the best known, and so is not on the map.";
  const region = map.regionOf(node), names = new Set([map.regions[region], map.districts[map.district[node]]]);
  const traits = [...names].map((name) =>
    [typeof name === "string" ? "the tag " : "links to ", h("q", { dir: "auto" }, areaTitle(map, name))]);
  return [swatch(regionColour(region)), " More common in its part of the map than elsewhere: ",
    traits[0], traits[1] && [" and ", traits[1]], "."];
}

export function showCard(map, { card, tree }) {
  byId("card").hidden = !card;
  if (!card) return;
  const { node, name, title, opening, picture, tags = [] } = card, image = byId("image");
  byId("title").textContent = title;
  byId("opening").textContent = opening ?? "";
  byId("tags").textContent = tags.length ? `Tags: ${tags.join(" · ")}` : "";
  put(byId("region"), whereabouts(map, node));
  put(byId("counts"), node !== undefined && countsOf(map, tree, node).map(([measure, value]) =>
    h("div", {}, h("dt", {}, measure), h("dd", {}, value))));
  byId("read").hidden = !isWebAddress(map.articleUrl);
  if (!byId("read").hidden) byId("read").href = urlAt(map.articleUrl, name);
  if (picture && picture === image.getAttribute("src")) return;
  Object.assign(image, { hidden: true, onload: () => (image.hidden = false) });
  if (picture) image.src = picture;
  else image.removeAttribute("src");
}

/** The rectangle of the screen that the card and the controls leave free. */
export function freeRoom() {
  const [side, header, corner, options] = ["#side", "header", "#corner", "#options"].map((selector) =>
    document.querySelector(selector).getBoundingClientRect());
  const isBeside = side.width > 0 && side.width < innerWidth / 2;
  const right = isBeside ? side.left : innerWidth;
  const left = isBeside && byId("options").open && options.right < right / 2 ? options.right : 0;
  const top = left ? 0 : header.bottom;
  return new DOMRect(left, top, right - left, Math.max(corner.top - top, 1));
}
