// Routes to draw. Each has a note and stops. A stop is a node, or a name that is not on the map.

import { shownName } from "../js/labels.js";
import { counted, tally } from "../js/words.js";

export const UNREACHED = 255;
const NO_NODE = -1;

// As on the server, a node's parent is the best-known one that links to it from the level above.
export function treeFrom(map, root) {
  const levels = new Uint8Array(map.size).fill(UNREACHED);
  const parents = new Int32Array(map.size).fill(NO_NODE);
  levels[root] = 0;
  for (let level = 1, frontier = [root]; frontier.length; level++) {
    const next = [];
    for (const node of frontier) {
      for (const target of map.linkTargets.subarray(
        map.linkStarts[node],
        map.linkStarts[node + 1],
      )) {
        if (levels[target] !== UNREACHED) continue;
        levels[target] = Math.min(level, map.lastLevel);
        parents[target] = node;
        next.push(target);
      }
    }
    frontier = Uint32Array.from(next).sort();
  }
  return { root, rootName: map.names[root], levels, parents };
}

export const rootTitle = (map, tree) => map.titles[tree.root] ?? tree.rootLabel ?? tree.rootName;

const noRoute = (from, to) => `No route from ${from} to ${to} in this graph`;

const stopsOf = (map, path) => path.map((name) => map.nodeOf(name) ?? shownName(name));

function drawable(note, stops) {
  return { note: stops.some((stop) => typeof stop === "string") ? `${note}, not all of it on the map` : note, stops };
}

/** The first path of an answer of /api/path. */
export function answeredRoute(map, tree, card, { paths: [path], count }) {
  const root = rootTitle(map, tree);
  if (!path) return { note: noRoute(root, card.title), stops: [] };
  const choice = count > 1 ? `, one of ${tally(count)} such routes` : "";
  const note = `${counted(path.length - 1, "link")} from ${root} to ${card.title}${choice}`;
  return drawable(note, stopsOf(map, path));
}

// An offline file also holds the pages off the map that its routes and chains pass through.
function pageOf(map, node) {
  if (node < map.size) return { name: map.names[node], parent: map.parents[node], first: map.firstLinks?.[node] };
  const [name, , parent, first] = map.beyond[node] ?? [];
  return { name, parent, first };
}

/** Without a server, there is only the route along the parents. */
export function routeInTree(map, tree, { title }, node) {
  const root = rootTitle(map, tree), stops = [];
  for (; node !== NO_NODE; node = tree.parents[node] ?? pageOf(map, node).parent) stops.unshift(node);
  if (stops[0] !== tree.root) return { note: noRoute(root, title), stops: [] };
  const choice = stops.length > 2 ? ", one of perhaps several such routes" : "";
  const note = `${counted(stops.length - 1, "link")} from ${root} to ${title}${choice}`;
  return drawable(note, stops.map((stop) => (stop < map.size ? stop : shownName(pageOf(map, stop).name))));
}

/** Without a server, what /api/first-link would answer. */
export function followFirstLinks(map, node) {
  const chain = new Set();
  const ended = (ending, loops_to) => ({ chain: [...chain], ending, loops_to });
  while (node !== NO_NODE) {
    const { name, first } = pageOf(map, node);
    if (chain.has(name)) return ended("loop", name);
    chain.add(name);
    if (name === undefined) return ended("missing page");
    if (node === map.philosophy) return ended("arrived");
    node = first;
  }
  return ended("dead end");
}

export function firstLinkChain(map, { title }, { chain, ending, loops_to }) {
  const notes = {
    arrived: () => `${counted(chain.length - 1, "first link")} from ${title} to ${shownName(chain.at(-1))}`,
    loop: () => `First links from ${title} loop back to ${shownName(loops_to)}`,
    "dead end": () => `First links from ${title} reach a dead end`,
    "missing page": () => `First links from ${title} lead to a page that this graph lacks`,
  };
  return drawable(notes[ending](), stopsOf(map, ending === "missing page" ? chain.slice(0, -1) : chain));
}

/** A path that the server has checked. */
export function givenPath(map, { path }) {
  const [from, to] = [path[0], path.at(-1)].map((name) => shownName(name));
  return drawable(`A path of ${counted(path.length - 1, "link")} from ${from} to ${to}`, stopsOf(map, path));
}
