// What each node is called on screen: its label where the graph has labels, and otherwise its name.
// A label that several nodes share has the name beside it, as in the command.

import { current } from "./address.js";

const knownByGraph = new Map();

function known() {
  const { graph } = current();
  if (!knownByGraph.has(graph)) knownByGraph.set(graph, { labels: new Map(), isShared: new Map() });
  return knownByGraph.get(graph);
}

export function learnLabels(given) {
  const { labels } = known();
  for (const [name, label] of Object.entries(given)) if (label) labels.set(name, label);
}

/** Find out which of these nodes share their label. `find(names)` tells, and is asked of each only until it has. */
export async function learnNamesakes(names, find) {
  const { labels, isShared } = known(), unsure = names.filter((name) => labels.has(name) && !isShared.has(name));
  const namesakes = new Set(unsure.length ? await find(unsure) : []);
  for (const name of unsure) isShared.set(name, namesakes.has(name));
  return namesakes.size > 0;
}

/** What a node may be called in another graph, where its name may be another node's. */
export const labelOf = (name) => known().labels.get(String(name)) ?? String(name);

export const shownName = (name) => (known().isShared.get(String(name)) ? `${labelOf(name)} [${name}]` : labelOf(name));
