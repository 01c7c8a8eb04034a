// What each node is called on screen: its label where the graph has labels, and otherwise its name.

import { current } from "./address.js";

const labelsByGraph = new Map();

function labelsOfGraph() {
  const { graph } = current();
  if (!labelsByGraph.has(graph)) labelsByGraph.set(graph, new Map());
  return labelsByGraph.get(graph);
}

/** `ask` calls this with the `labels` of every reply. */
export function learnLabels(labels) {
  const known = labelsOfGraph();
  for (const [name, label] of Object.entries(labels)) if (label) known.set(name, label);
}

export const shownName = (name) => labelsOfGraph().get(String(name)) ?? String(name);
