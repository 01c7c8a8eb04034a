// The picture as a structure: nodes that know their neighbours, in an order with few crossings.

const SWEEPS = 4;

/** Return layers of nodes, each with its `incoming` and `outgoing` links. */
export function arrange(layers) {
  const rows = layers.map((layer, depth) => layer.names.map((name, position) =>
    ({ name, depth, position, share: layer.shares[position], incoming: [], outgoing: [] })));
  layers.forEach((layer, depth) => {
    for (const [tail, head] of layer.links) {
      const link = { tail: rows[depth - 1][tail], head: rows[depth][head] };
      link.tail.outgoing.push(link);
      link.head.incoming.push(link);
    }
  });
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    rows.slice(1).forEach((row) => sortBy(row, "incoming", "tail"));
    rows.slice(0, -1).reverse().forEach((row) => sortBy(row, "outgoing", "head"));
  }
  return rows;
}

/** Move each node to the mean position of its neighbours on one side (Sugiyama's barycentres). */
function sortBy(row, links, end) {
  const centre = (node) => node[links].reduce((sum, link) => sum + link[end].position, 0) / node[links].length;
  row.sort((a, b) => centre(a) - centre(b)).forEach((node, position) => (node.position = position));
}

/** Return the nodes and links of every route through a node. */
export function routesThrough(node) {
  const all = new Set();
  for (const [links, end] of [["incoming", "tail"], ["outgoing", "head"]]) {
    const reached = new Set([node]);
    for (const here of reached) {
      all.add(here);
      for (const link of here[links]) {
        all.add(link);
        reached.add(link[end]);
      }
    }
  }
  return all;
}
