// Where the map comes from: the page itself, or the server. atlas/bundle.py writes the format.

import { treeFrom } from "./routes.js";

const ARRAY_TYPES = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  int32: Int32Array,
};
const ALIGNMENT = 4;
const BEFORE_ALIAS = "\x1f";
export const GRID = 65535;

function unpack(buffer) {
  const aligned = (offset) => Math.ceil(offset / ALIGNMENT) * ALIGNMENT;
  const length = new DataView(buffer).getUint32(0, true);
  const bundle = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, ALIGNMENT, length)));
  let offset = aligned(ALIGNMENT + length);
  for (const [name, type, size] of bundle.arrays) {
    bundle[name] = new ARRAY_TYPES[type](buffer, offset, size);
    offset = aligned(offset + bundle[name].byteLength);
  }
  return bundle;
}

function decoded(bundle) {
  const lines = (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).split("\n");
  const aliases = [];
  const names = lines(bundle.names).map((line, node) => {
    if (!line.includes(BEFORE_ALIAS)) return line;
    const [name, ...others] = line.split(BEFORE_ALIAS);
    for (const alias of others) aliases.push([alias, node]);
    return name;
  });
  const titles = bundle.labels
    ? lines(bundle.labels).map((label, node) => label || names[node])
    : names;
  const layouts = {};
  for (const [name, reach] of Object.entries(bundle.reach)) {
    layouts[name] = new Float32Array(bundle[name]).map((step) => ((2 * step) / GRID - 1) * reach);
  }
  const regionOf = (node) => Math.floor(bundle.district[node] / bundle.districtsPerRegion);
  return { ...bundle, size: names.length, names, titles, aliases, layouts, regionOf };
}

async function embeddedMap(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const map = decoded(unpack(await new Response(stream).arrayBuffer()));
  map.card = async (node) => map.cards[node] ?? [];
  map.treeFrom = map.linkStarts && (async (root) => treeFrom(map, root));
  return map;
}

async function servedMap(query) {
  async function ask(what, parameters) {
    const graph = query.get("graph") ?? "";
    const reply = await fetch(`/api/map/${what}?${new URLSearchParams({ graph, ...parameters })}`);
    if (!reply.ok) throw new Error((await reply.json()).message);
    return reply;
  }
  const bundle = async (...question) => unpack(await (await ask(...question)).arrayBuffer());
  const map = decoded(await bundle("points", { root: query.get("root") ?? "" }));
  map.served = true;
  map.card = async (node) => (await ask("card", { name: map.names[node] })).json();
  map.treeFrom = async (root) => {
    const tree = await bundle("levels", { root: map.names[root] });
    if (tree.version !== map.version) throw new Error("The graph has changed. Reload the page.");
    return tree;
  };
  return map;
}

export function loadMap(query) {
  const embedded = document.getElementById("bundle");
  return embedded ? embeddedMap(embedded.textContent) : servedMap(query);
}
