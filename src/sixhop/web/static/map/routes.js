// Routes to draw. Each has a note and stops. A stop is a node, or a name that is not on the map.

import { counted } from "../js/words.js";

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

export const rootTitle = (map, tree) => map.titles[tree.root] ?? tree.rootName;

export function routeFromRoot(map, tree, node) {
  const root = rootTitle(map, tree);
  if (tree.levels[node] === UNREACHED)
    return { note: `No route from ${root} in this graph`, stops: [node] };
  const stops = [];
  for (; node !== NO_NODE && node < map.size; node = tree.parents[node]) stops.push(node);
  stops.reverse();
  if (node === NO_NODE) return { note: `${counted(stops.length - 1, "link")} from ${root}`, stops };
  return { note: `The end of a route from ${root}. The rest is not on the map`, stops };
}

export function firstLinkChain(map, node) {
  const seen = new Set();
  const ending = (note) => ({ note, stops: [...seen] });
  for (; node !== NO_NODE; node = map.firstLinks[node]) {
    if (node >= map.size) return ending("First links lead off the map");
    if (seen.has(node)) return ending(`First links loop back to ${map.titles[node]}`);
    seen.add(node);
    if (node === map.philosophy)
      return ending(`${counted(seen.size - 1, "first link")} to ${map.titles[node]}`);
  }
  return ending("First links reach a dead end");
}

export function givenPath(map, names) {
  const stops = names.map((name) => (map.names.includes(name) ? map.names.indexOf(name) : name));
  const gaps = stops.some((stop) => typeof stop === "string") ? ", not all of it on the map" : "";
  return { note: `A path of ${counted(names.length - 1, "link")}${gaps}`, stops };
}
