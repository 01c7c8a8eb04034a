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

/** The first path of an answer of /api/path. */
export function answeredRoute(map, tree, card, { paths: [path], count }) {
  const root = rootTitle(map, tree);
  if (!path) return { note: noRoute(root, card.title), stops: [] };
  const choice = count > 1 ? `, one of ${tally(count)} such routes` : "";
  const note = `${counted(path.length - 1, "link")} from ${root} to ${card.title}${choice}`;
  return { note, stops: stopsOf(map, path) };
}

/** Without a server, there is only the route along the parents. */
export function routeInTree(map, tree, { node, title }) {
  const root = rootTitle(map, tree), stops = [];
  if (tree.levels[node] === UNREACHED) return { note: noRoute(root, title), stops };
  for (; node !== NO_NODE && node < map.size; node = tree.parents[node]) stops.push(node);
  stops.reverse();
  if (node !== NO_NODE) return { note: `The end of a route from ${root}. The rest is not on the map`, stops };
  const choice = stops.length > 2 ? ", one of perhaps several such routes" : "";
  return { note: `${counted(stops.length - 1, "link")} from ${root} to ${title}${choice}`, stops };
}

export function firstLinkChain(map, { node, title }) {
  const seen = new Set();
  const ending = (note) => ({ note, stops: [...seen] });
  for (node ??= map.size; node !== NO_NODE; node = map.firstLinks[node]) {
    if (node >= map.size) return ending(`First links from ${title} lead off the map`);
    if (seen.has(node)) return ending(`First links from ${title} loop back to ${map.titles[node]}`);
    seen.add(node);
    if (node === map.philosophy)
      return ending(`${counted(seen.size - 1, "first link")} from ${title} to ${map.titles[node]}`);
  }
  return ending(`First links from ${title} reach a dead end`);
}

/** A path that the server has checked. */
export function givenPath(map, { path }) {
  const stops = stopsOf(map, path), [from, to] = [path[0], path.at(-1)].map((name) => shownName(name));
  const gaps = stops.some((stop) => typeof stop === "string") ? ", not all of it on the map" : "";
  return { note: `A path of ${counted(path.length - 1, "link")} from ${from} to ${to}${gaps}`, stops };
}
