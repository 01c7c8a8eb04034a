// The panels around the map. Each is drawn from the state, and reports what is clicked.

import { h, put } from "../js/dom.js";
import { counted, isWebAddress, number, urlAt } from "../js/words.js";
import { GRID } from "./data.js";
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

export function showChoices(map, state, choose) {
  for (const [setting, values] of Object.entries(choicesFor(map))) {
    const buttons = values.map((value) => {
      const onclick = () => {
        for (const button of buttons) button.ariaPressed = button.value === value;
        choose({ [setting]: value });
      };
      return h("button", { value, onclick, "aria-pressed": String(state[setting] === value) }, CAPTIONS[value]);
    });
    put(byId(setting), buttons);
  }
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
    const button = h("button", { title, "aria-label": title, "aria-pressed": "true" }, levelName(map, level));
    button.onclick = () => (button.ariaPressed = toggle(level));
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
      : Object.entries(map.regions).map(([region, node]) => [
          regionColour(region),
          map.titles[node],
        ]);
  put(byId("legend"), entries.map(([colour, title]) => h("li", { title }, swatch(colour), title)));
}

export function showRoute(map, state, select) {
  byId("route").hidden = !state.route;
  byId("route-note").textContent = state.route?.note ?? "";
  const items = (state.route?.stops ?? []).map((stop) => {
    if (typeof stop === "string") return h("li", {}, stop);
    const button = h("button", { dir: "auto", onclick: () => select(stop) }, map.titles[stop]);
    return h("li", {}, swatch(colourOf(map, state, stop)), button);
  });
  put(byId("stops"), items);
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

export async function showCard(map, state) {
  const node = state.selected,
    image = byId("image");
  byId("card").hidden = node === undefined;
  if (node === undefined) return;
  const areas = new Set([map.regions[map.regionOf(node)], map.districts[map.district[node]]]);
  byId("region").replaceChildren(
    swatch(regionColour(map.regionOf(node))),
    " ",
    [...areas].map((namesake) => map.titles[namesake]).join(" › "),
  );
  byId("title").textContent = map.titles[node];
  put(byId("counts"), countsOf(map, state.tree, node).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value))));
  byId("read").hidden = !isWebAddress(map.articleUrl);
  if (!byId("read").hidden) byId("read").href = urlAt(map.articleUrl, map.names[node]);
  byId("opening").textContent = "";
  Object.assign(image, { hidden: true, onload: null });

  const [opening, picture] = await map.card(node);
  if (state.selected !== node) return;
  byId("opening").textContent = opening ?? "";
  if (picture) Object.assign(image, { onload: () => (image.hidden = false), src: picture });
}
